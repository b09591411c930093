package model

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Subject is anything that a finding can be about. Every thing in the model is one, by embedding Entity.
type Subject interface{ Declared() *Entity }

// Entity says where a thing is declared.
type Entity struct {
	// Address is the address in Terraform's state, inside a registry module too.
	Address string
	// Object is the resource or the module call that declares the thing.
	Object *eval.Object
	// Args is the block, or the entry of a module's input, that describes it.
	Args   value.Value
	Exists value.Truth

	// stage is the step of a registry module's work in which the thing is made.
	stage stage
	// peers lists the things of the same kind in a model. It is nil for a plain block.
	peers func(*Model) []Subject
}

// Declared returns e.
func (e *Entity) Declared() *Entity { return e }

// Block returns any resource, data source, module call or provider block as a subject.
func Block(o *eval.Object) *Entity {
	return &Entity{Address: o.Address(), Object: o, Args: o.Args, Exists: o.Exists}
}

// InModule reports whether a registry module makes the thing, so that it has no block of its own.
func (e *Entity) InModule() bool { return e.Object.Type == "module" }

// onlyIf returns the entity as one that exists only where a flag is true.
func (e Entity) onlyIf(flag value.Value) Entity {
	e.Exists = e.Exists.And(flag.Truth())
	return e
}

// existing drops what is certainly switched off.
func existing[T Subject](subjects []T) []T {
	return where(subjects, func(s T) bool { return s.Declared().Exists != value.No })
}

// keyed returns the address of one instance.
func keyed(address string, key value.Value) string {
	if text, known := key.Text(); known && !key.Sensitive() {
		return address + "[" + strconv.Quote(text) + "]"
	}
	return address + "[*]"
}

// Counterpart returns what a subject of the head was in the base, following the head's moved blocks.
func Counterpart[T Subject](base, head *Model, subject T) (T, bool) {
	before, ok := head.earlier(base, subject).at(subject.Declared().Address).(T)
	return before, ok
}

// Existed says whether the base has the subject.
func (m *Model) Existed(base *Model, subject Subject) value.Truth {
	address := subject.Declared().Address
	earlier := m.earlier(base, subject)
	if before := earlier.at(address); before != nil {
		return before.Declared().Exists
	}
	// A call whose code was out of sight, such as a fork, may have made anything below its address.
	mayHaveMade := func(call *eval.Object) bool { return strings.HasPrefix(address, m.Config.Moved(call.Address())+".") }
	if earlier.uncertain[eval.WithoutKeys(address)] || slices.ContainsFunc(base.OpaqueCalls(), mayHaveMade) || base.Config.Incomplete() {
		return value.Maybe
	}
	return value.No
}

func trimFirstIndex(address string) string {
	if n := len(address) - len("[0]"); n > 0 && address[n:] == "[0]" {
		return address[:n]
	}
	return address
}

// earlierSubjects are the base's subjects of one kind, at their addresses in the head.
type earlierSubjects struct {
	byAddress map[string]Subject
	// uncertain holds the blocks whose instances are unknown.
	uncertain map[string]bool
}

// at returns the subject that ends up at an address, or nil.
func (e *earlierSubjects) at(address string) Subject {
	// Terraform moves a resource that gains or loses a count of one by itself.
	return cmp.Or(e.byAddress[address], e.byAddress[address+"[0]"], e.byAddress[trimFirstIndex(address)])
}

type earlierKey struct {
	base      *Model
	kind      reflect.Type
	blockType string
}

func (m *Model) earlier(base *Model, subject Subject) *earlierSubjects {
	entity := subject.Declared()
	key := earlierKey{base: base, kind: reflect.TypeOf(subject)}
	if entity.peers == nil {
		key.blockType = entity.Object.Type
	}
	known := once(m, func(*Model) map[earlierKey]*earlierSubjects { return map[earlierKey]*earlierSubjects{} })
	if known[key] == nil {
		found := &earlierSubjects{map[string]Subject{}, map[string]bool{}}
		for _, peer := range entity.peersIn(base) {
			address := m.Config.Moved(peer.Declared().Address)
			found.byAddress[address] = peer
			if peer.Declared().Exists == value.Maybe {
				found.uncertain[eval.WithoutKeys(address)] = true
			}
		}
		known[key] = found
	}
	return known[key]
}

func (e *Entity) peersIn(other *Model) []Subject {
	if e.peers != nil {
		return e.peers(other)
	}
	objects := other.Config.Objects(e.Object.Type)
	if e.InModule() {
		objects = other.Config.Calls()
	}
	peers := make([]Subject, len(objects))
	for i, o := range objects {
		peers[i] = Block(o)
	}
	return peers
}
