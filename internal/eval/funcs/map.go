package funcs

import (
	"maps"
	"slices"

	"github.com/ekscheck/ekscheck/internal/value"
)

func keys(c call) value.Value {
	if c.args[0].Opaque() {
		return c.unknown()
	}
	return c.like(c.args[0], c.args[0].Keys())
}

func values(c call) value.Value {
	if c.args[0].Opaque() {
		return c.unknown()
	}
	var elements []value.Value
	for _, entry := range c.args[0].Visit() {
		elements = append(elements, entry.Value)
	}
	return c.like(c.args[0], elements)
}

func lookup(c call) value.Value {
	from, key := c.args[0], c.args[1]
	found := from.Index(key)
	switch {
	case len(c.args) == 2:
		return found
	case found.Kind() == value.Error && hasKey(from, key) == value.No:
		return c.args[2]
	case found.IsSet() == value.Yes || !from.Opaque() && !found.Opaque() || hasKey(from, key) == value.Yes:
		return found
	}
	return c.unknown()
}

func hasKey(from, key value.Value) value.Truth {
	if !from.Opaque() {
		return value.Any(from.Keys(), func(k value.Value) value.Truth { return value.Equal(k, key) })
	}
	if t := from.Shape().Type; t != nil {
		return value.Any(t.Fields, func(f value.Field) value.Truth { return key.Is(f.Name) }).Or(value.Maybe)
	}
	return value.Maybe
}

func merge(c call) value.Value {
	filled := slices.DeleteFunc(slices.Clone(c.args), func(arg value.Value) bool {
		return arg.Unset() || arg.Kind() == value.Map && arg.IsEmpty() == value.Yes
	})
	switch {
	case slices.ContainsFunc(filled, func(arg value.Value) bool { return arg.Kind() != value.Map && !arg.Opaque() }):
		return c.invalid()
	case slices.ContainsFunc(filled, value.Value.Opaque):
		return c.unknown()
	case c.oversized():
		return c.tooLarge()
	}
	var entries []value.Entry
	for _, arg := range filled {
		entries = append(entries, arg.Entries()...)
	}
	return value.NewMap(entries...)
}

func zipmap(c call) value.Value {
	if !ordered(c.args[0]) || !ordered(c.args[1]) {
		return c.unknown()
	}
	names, elements := c.args[0].Elements(), c.args[1].Elements()
	if len(names) != len(elements) || c.args[1].Kind() == value.Set {
		return c.invalid()
	}
	entries := make([]value.Entry, len(names))
	for i, name := range names {
		if !name.Kind().Primitive() && !name.Opaque() {
			return c.invalid()
		}
		entries[i] = value.Entry{Key: name, Value: elements[i]}
	}
	return value.NewMap(entries...)
}

// legacyMap is the map function, which Terraform 0.15 removed.
func legacyMap(c call) value.Value {
	var columns [2][]value.Value
	for i, arg := range c.args {
		columns[i%2] = append(columns[i%2], arg)
	}
	c.args = []value.Value{value.NewList(columns[0]...), value.NewList(columns[1]...)}
	return zipmap(c).Convert(mapping)
}

func transpose(c call) value.Value {
	from := c.args[0].Convert(&value.Type{Kind: value.Map, Element: texts})
	if from.Opaque() {
		return c.unknownOr(from)
	}
	names := map[value.Identity]value.Value{}
	members := map[value.Identity][]value.Value{}
	for _, entry := range from.Entries() {
		if entry.Value.Unset() || slices.ContainsFunc(entry.Value.Elements(), value.Value.Unset) {
			return c.invalid()
		}
		for _, name := range entry.Value.Elements() {
			names[name.Identity()] = name
			members[name.Identity()] = append(members[name.Identity()], entry.Key)
		}
	}
	var entries []value.Entry
	for name := range maps.Values(names) {
		entries = append(entries, value.Entry{Key: name, Value: value.NewList(members[name.Identity()]...)})
	}
	return value.NewMap(entries...)
}
