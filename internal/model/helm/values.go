// Package helm reads the values of a release as Helm merges them: the documents in order, then the set entries.
package helm

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Values are the values that a release is given. They do not hold the chart's defaults.
type Values struct {
	// Documents are the decoded elements of the values argument, after any that are kept from the last revision.
	Documents []value.Value
	Sets      []Set
}

var setArguments = []string{"set", "set_list", "set_sensitive", "set_wo", "set_string"}

// MayName reports whether the text of a release's values may hold a key, which an escape can hide. It is much cheaper
// than to Read them.
func MayName(args value.Value, key string) bool {
	holds := func(text value.Value) bool {
		return !text.Known() || text.Contains(key).Or(text.Contains(`\`)) == value.Yes
	}
	return slices.ContainsFunc(args.Get("values").Elements(), holds) || slices.ContainsFunc(setArguments, func(argument string) bool {
		return slices.ContainsFunc(args.Blocks(argument), func(entry value.Value) bool { return holds(entry.Get("name")) })
	})
}

// Read returns the values of a helm_release, or of a module input that has its arguments.
func Read(args value.Value) Values {
	var v Values
	if args.Get("reuse_values").Truth().And(args.Get("reset_values").Truth().Not()) != value.No {
		v.Documents = append(v.Documents, value.Fresh("the values of the last revision"))
	}
	for _, document := range args.Get("values").Elements() {
		v.Documents = append(v.Documents, decode.YAML(document))
	}
	v.Sets = ReadSets(args)
	return v
}

// ReadSets is Read for the set entries alone.
func ReadSets(args value.Value) []Set {
	var sets []Set
	for _, argument := range setArguments {
		for _, entry := range args.Blocks(argument) {
			sets = append(sets, readSet(argument, entry))
		}
	}
	return sets
}

// Layers returns each document and each set entry as a tree, lowest precedence first.
func (v Values) Layers() []value.Value {
	layers := slices.Clone(v.Documents)
	for _, set := range v.Sets {
		layers = append(layers, set.tree)
	}
	return layers
}

// Get returns the value at a path. It is null when nothing sets it, and unknown when something unreadable may.
func (v Values) Get(path ...string) value.Value {
	var found []value.Value
	for _, layer := range v.Layers() {
		found = append(found, layer.Get(path...))
	}
	return merge(found)
}

// Has says whether something sets the path, if only to an unknown value.
func (v Values) Has(path ...string) value.Truth {
	return value.Any(v.Layers(), func(layer value.Value) value.Truth {
		parent := layer.Get(path[:len(path)-1]...)
		if parent.Opaque() {
			return value.Maybe
		}
		return value.Any(parent.Entries(), func(e value.Entry) value.Truth {
			return e.Key.Is(path[len(path)-1]).And(value.TruthOf(!e.Value.Unset()))
		})
	})
}

// Open reports whether a document or the name of an entry is unknown, so that any key may be set.
func (v Values) Open() bool { return slices.ContainsFunc(v.Layers(), value.Value.Opaque) }

// Walk visits every known key of every layer with its path, the key included.
func (v Values) Walk(visit func(path []string, entry value.Entry)) {
	var walk func(path []string, tree value.Value)
	walk = func(path []string, tree value.Value) {
		if tree.Kind() != value.Map {
			return
		}
		for _, entry := range tree.Entries() {
			if key, known := entry.Key.Text(); known {
				below := append(slices.Clip(path), key)
				visit(below, entry)
				walk(below, entry.Value)
			}
		}
	}
	for _, layer := range v.Layers() {
		walk(nil, layer)
	}
}

// merge combines what the layers hold at one path: maps merge, and anything else hides what is below it.
func merge(layers []value.Value) value.Value {
	var maps []value.Value
	for _, layer := range slices.Backward(layers) {
		if layer.Kind() == value.Map {
			maps = append(maps, layer)
		} else if len(maps) == 0 && (!layer.Unset() || layer.Written()) {
			return layer
		} else if layer.Opaque() {
			return value.Fresh("merged values", append(maps, layer)...)
		} else if !layer.Unset() {
			break
		}
	}
	if len(maps) < 2 {
		return value.Value{}.Or(maps...)
	}
	slices.Reverse(maps)
	var keys []value.Value
	byKey := map[value.Identity][]value.Value{}
	for _, m := range maps {
		for _, entry := range m.Entries() {
			if byKey[entry.Key.Identity()] == nil {
				keys = append(keys, entry.Key)
			}
			byKey[entry.Key.Identity()] = append(byKey[entry.Key.Identity()], entry.Value)
		}
	}
	entries := make([]value.Entry, len(keys))
	for i, key := range keys {
		entries[i] = value.Entry{Key: key, Value: merge(byKey[key.Identity()])}
	}
	return value.NewMap(entries...).At(maps[len(maps)-1].Site().Derived())
}
