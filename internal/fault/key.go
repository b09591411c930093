package fault

import (
	"strings"

	"github.com/ekscheck/ekscheck/internal/lazy"
)

// Key identifies a fault within one root and environment.
type Key struct{ Rule, Instance, Cause string }

// Key leaves out the index 0, since Terraform itself moves an object that gains or loses a count of one.
func (f *Fault) Key() Key { return Key{f.Rule.ID, strings.ReplaceAll(f.Instance, "[0]", ""), f.Cause} }

// Keys returns the keys by which the base may know the fault: one in a block's text outlives the call that reaches it.
func (f *Fault) Keys() []Key {
	if f.Code == "" {
		return []Key{f.Key()}
	}
	return []Key{f.Key(), {f.Rule.ID, f.Code, f.Cause}}
}

const (
	namePattern  = `[\pL\pN_-]+`
	indexPattern = `\[(?:\d+|"(?:[^"\\]|\\.)*")\]`
)

var (
	address    = lazy.Regexp(namePattern + `(?:\.` + namePattern + `|` + indexPattern + `)+`)
	starredKey = lazy.Regexp(`\[\*\w*\]`)
	// stateless matches the address of what Terraform does not deploy, and captures all but its module and its name.
	stateless = lazy.Regexp(`(^|[^\pL\pN_.-])(?:module\.` + namePattern + `(?:` + indexPattern + `)?\.)*` +
		`(?:(data\.\w+|var|variable|local|output)\.` + namePattern + `|(provider|locals|terraform)\b)`)
)

// Move gives a fault of the base the addresses that the head has for its subject and for whatever its cause names.
func (f *Fault) Move(moved func(address string) string) {
	f.Instance, f.Cause = moved(f.Instance), address().ReplaceAllStringFunc(f.Cause, moved)
}

// Nameless is the key without the names and modules of data sources, providers, variables and the like. Those are
// renamed with no moved block.
func (f *Fault) Nameless() Key {
	key := f.Key()
	key.Instance = stateless().ReplaceAllString(key.Instance, "$1$2$3")
	key.Cause = stateless().ReplaceAllString(strings.ReplaceAll(key.Cause, "[0]", ""), "$1$2$3")
	return key
}

// Keyless is what the fault says of its block, in whichever instance. A manifest that is its own key gets another with
// each edit, and one in a counted list with each that is put before it.
func (f *Fault) Keyless() Key {
	return Key{f.Rule.ID, f.Address, starredKey().ReplaceAllString(f.Cause+"\n"+f.Message, "")}
}

// Causeless is the key of any fault that the rule finds in the instance. One in the text depends on no value.
func (f *Fault) Causeless() Key {
	key := f.Key()
	if !f.InText() {
		key.Cause = ""
	}
	return key
}
