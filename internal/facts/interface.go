package facts

import (
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/versions"
)

const rootDir = "."

func folder(subdir string) string { return path.Clean(strings.Trim(subdir, "/")) }

// Interface is what one folder of one release takes, gives and requires.
// The zero Interface has nothing.
type Interface struct {
	release Release
	dir     string
	index   *index
}

// Input is a variable of a module.
type Input struct {
	Name string
	// Type is a type expression with its optional() defaults; "any" when none is declared.
	Type string
	// Default is JSON, and empty when the input is required.
	Default  string
	Required bool
	// Nullable is false when passing null selects the default.
	Nullable bool
}

// Key is a key that a module reads from the entries of a map input, or from
// an input that is itself one object.
type Key struct {
	Name string
	// Type is the type that the entry declares for it; "any" in an untyped map.
	Type string
	// Default is the JSON of the value used when the key is left out, after a
	// null has fallen through to a submodule's own default. It is empty when
	// the module computes the value or requires one.
	Default string
	// PassedTo is the submodule input that receives the value; its Name is
	// empty when there is none.
	PassedTo Input
}

// all yields the facts of one kind that hold in this release and whose line goes on with prefix.
func (i Interface) all(kind, prefix string) iter.Seq[row] {
	return func(yield func(row) bool) {
		if i.release.module == nil {
			return
		}
		for r := range i.release.module.table.rows(kind, i.dir, prefix) {
			if r.holdsIn(i.release.Version) && !yield(r) {
				return
			}
		}
	}
}

func list[T Input | Key | string](rows iter.Seq[row], decode func(row) T) []T {
	var items []T
	for r := range rows {
		items = append(items, decode(r))
	}
	return items
}

func (r row) label() string { return r.name }

func (r row) input() Input {
	nullable, typ, value := r.values.next(), r.values.next(), r.values.next()
	return Input{Name: r.name, Type: typ, Default: value, Required: value == "", Nullable: nullable == "nullable"}
}

// Input looks up a variable.
func (i Interface) Input(name string) (Input, bool) {
	input, ok := i.indexed().inputs()[name]
	return input, ok
}

// Inputs lists the variables by name.
func (i Interface) Inputs() []Input { return list(i.all("input", ""), row.input) }

// HasOutput reports whether the module has that output.
func (i Interface) HasOutput(name string) bool { return i.indexed().outputs()[name] }

// Outputs lists the names of the outputs, sorted.
func (i Interface) Outputs() []string { return list(i.all("output", ""), row.label) }

// Providers lists the providers that the module or its children constrain, by type: "aws", "helm".
func (i Interface) Providers() []string { return slices.Sorted(maps.Keys(i.indexed().providers())) }

// Requires is the range of a provider ("aws") that the module and its children declare.
func (i Interface) Requires(provider string) versions.Range { return i.indexed().providers()[provider] }

// RequiresTerraform is the range of Terraform that the module and its children declare.
func (i Interface) RequiresTerraform() versions.Range { return i.indexed().terraform()[""] }

// EntryKeys lists the keys that the module reads from each entry of a map
// input such as "eks_managed_node_groups", or from an object input such as
// "eks_managed_node_group_defaults". It is empty where they are not recorded.
func (i Interface) EntryKeys(input string) []Key { return list(i.all("key", input+"."), i.key) }

// HasEntryKeys reports whether EntryKeys lists any.
func (i Interface) HasEntryKeys(input string) bool { return i.indexed().keys()[input] != nil }

// EntryKey looks up one of the EntryKeys.
func (i Interface) EntryKey(input, key string) (Key, bool) {
	keys := i.indexed().keys()[input]
	if keys == nil {
		return Key{}, false
	}
	found, ok := keys()[key]
	return found, ok
}

func (i Interface) key(r row) Key {
	_, name, _ := strings.Cut(r.name, ".")
	typ, value, target := r.values.next(), r.values.next(), r.values.next()
	key := Key{Name: name, Type: typ, Default: value}
	if dir, input, ok := strings.Cut(target, ":"); ok {
		submodule, _ := i.release.At(dir)
		key.PassedTo, _ = submodule.Input(input)
	}
	return key
}
