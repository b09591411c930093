package model

import (
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
	"github.com/ekscheck/ekscheck/internal/versions"
)

// Call is a call of a registry module whose interface is bundled.
type Call struct {
	*eval.Object
	// Release is the one by whose defaults the call is read.
	Release   versions.Version
	Interface facts.Interface

	// created says whether the module is switched on.
	created func() value.Truth
}

// oldestEKS is the first release of the eks module that the adapters understand.
const oldestEKS = "17"

// MetaArguments are the arguments of a module block that are no inputs.
var MetaArguments = []string{"source", "version", "count", "for_each", "depends_on", "providers", "ignore_nested_deprecations"}

// calls returns the understood calls of some folders of a package. The root folder is "".
func (m *Model) calls(pkg string, subdirs ...string) []*Call {
	return where(m.allCalls(), func(c *Call) bool { return c.Source.Package == pkg && slices.Contains(subdirs, c.Source.Subdir) })
}

func (m *Model) allCalls() []*Call {
	return once(m, func(m *Model) []*Call {
		var calls []*Call
		for _, o := range m.Config.Calls() {
			if call, ok := readCall(o); ok {
				calls = append(calls, call)
			}
		}
		return calls
	})
}

// CallOf returns the understood call that an object is, or nil.
func (m *Model) CallOf(o *eval.Object) *Call {
	return once(m, func(m *Model) map[*eval.Object]*Call {
		index := map[*eval.Object]*Call{}
		for _, call := range m.allCalls() {
			index[call.Object] = call
		}
		return index
	})[o]
}

// readCall picks the release that Terraform would install. Where an open range has let that drift away from the
// inputs, it picks the newest that fits them: the call was written for that one, and the drift is a fault of its own.
func readCall(o *eval.Object) (*Call, bool) {
	module := facts.Module(o.Source.Package)
	admitted, readable := o.Version()
	if module == nil || !readable {
		return nil, false
	}
	release, ok := module.Resolve(admitted)
	if !ok {
		return nil, false
	}
	if !admitted.Bounded() && !fits(o, release) {
		for _, older := range slices.Backward(module.Releases()) {
			if admitted.Allows(older.Version) && fits(o, older) {
				release = older
				break
			}
		}
	}
	folder, ok := release.At(o.Source.Subdir)
	call := &Call{Object: o, Release: release.Version, Interface: folder, created: sync.OnceValue(o.SwitchedOn)}
	return call, ok && (o.Source.Package != facts.EKS || release.Version.AtLeast(oldestEKS))
}

func fits(o *eval.Object, release facts.Release) bool {
	folder, ok := release.At(o.Source.Subdir)
	for name := range o.Block.Body.Attributes {
		if _, has := folder.Input(name); !has && !slices.Contains(MetaArguments, name) {
			return false
		}
	}
	return ok
}

// Input returns an input with its default filled in, given the names that it has had in different releases.
// It is null, and cannot be set, where the release has none of them.
func (c *Call) Input(names ...string) value.Value {
	given, written := value.Value{}, false
	for i := 0; i < len(names) && !written; i++ {
		given, written = c.Args.Given(names[i])
	}
	for _, name := range names {
		input, declared := c.Interface.Input(name)
		switch {
		case declared && !written:
			return c.Args.Get(name).Or(fromJSON(input.Default))
		case declared && !input.Nullable:
			return given.Or(fromJSON(input.Default))
		}
	}
	return given
}

// Takes reports whether the release has an input.
func (c *Call) Takes(input string) bool {
	_, ok := c.Interface.Input(input)
	return ok
}

func (c *Call) sets(input string) bool {
	_, written := c.Args.Given(input)
	return written
}

// inputName returns the first of the names that the call sets, else the first that the release has.
func (c *Call) inputName(names ...string) string {
	if i := slices.IndexFunc(names, c.sets); i >= 0 {
		return names[i]
	}
	return names[max(0, slices.IndexFunc(names, c.Takes))]
}

// entity returns the thing at an address inside the module. It exists unless the module is switched off.
func (c *Call) entity(address string, in stage) Entity {
	return Entity{Address: c.Address() + "." + address, Object: c.Object, Args: c.Args, Exists: c.Exists.And(c.created()), stage: in}
}

// fromJSON reads a default from the facts. The result has no site, so it takes that of the argument it stands in for.
func fromJSON(text string) value.Value {
	if text == "" || text == "null" {
		return value.Value{}
	}
	if known, ok := defaults.Get(text); ok {
		return known
	}
	decoded := decode.JSON(value.NewString(text)).At(nil)
	defaults.Add(text, decoded)
	return decoded
}

// defaults holds decoded defaults, of which the facts have a few hundred. Only a size below one is an error.
var defaults, _ = lru.New[string, value.Value](1024)
