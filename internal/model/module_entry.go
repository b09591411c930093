package model

import (
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// ModuleEntry is one entry of a map that a registry module takes, or an input that holds defaults for such entries.
type ModuleEntry struct {
	Entity
	Input string
	// Key is null for defaults.
	Key value.Value
}

// Entries returns the entries of an input. They exist where the module acts on them.
func (i *Installed) Entries(input string) []*ModuleEntry {
	given, written := i.Args.Given(input)
	if !written {
		return nil
	}
	whole := Entity{Address: i.Address() + "." + input, Object: i.Object, Args: given, Exists: i.Exists}.onlyIf(i.Args.Get("create").Or(on))
	if strings.HasSuffix(input, "_defaults") {
		return []*ModuleEntry{{Entity: whole, Input: input}}
	}
	var entries []*ModuleEntry
	for _, e := range given.Entries() {
		one := whole.onlyIf(e.Value.Get("create").Or(on))
		one.Address, one.Args = keyed(whole.Address, e.Key), e.Value
		entries = append(entries, &ModuleEntry{one, input, e.Key})
	}
	return entries
}

// String returns what a message calls it, such as: addons["coredns"].
func (e *ModuleEntry) String() string {
	if e.Key.Unset() {
		return e.Input
	}
	return keyed(e.Input, e.Key)
}

// Shares reports whether a key of the entry is read from the same code as v.
func (e *ModuleEntry) Shares(key string, v value.Value) bool { return sameSite(e.Args.Get(key), v) }

// PassedOutOfSight reports whether a module of which nothing is known is given the place where v is written.
func (m *Model) PassedOutOfSight(v value.Value) bool {
	return m.readBy(v, func(o *eval.Object) bool { return o.Type == "module" && facts.Module(o.Source.Package) == nil })
}
