package funcs

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

func isSequence(v value.Value) bool { return v.Kind() == value.List || v.Kind() == value.Set }

// ordered reports whether the number and the order of a collection's elements are known.
func ordered(v value.Value) bool {
	_, ok := v.Len()
	return ok
}

// gathering collects the elements of a list, some of which may not be there.
type gathering struct {
	elements []value.Value
	// certain is true once an element is sure to be there.
	certain bool
	loose   bool
}

func (g *gathering) add(element value.Value) {
	g.elements, g.certain = append(g.elements, element), true
}

// addUnknown adds one stand-in for any number of elements that are taken from v.
func (g *gathering) addUnknown(v value.Value) {
	g.elements, g.loose = append(g.elements, value.Computed("some element", v).At(v.Site())), true
}

func (g *gathering) addAll(collection value.Value) {
	if collection.Opaque() {
		g.addUnknown(collection)
		return
	}
	g.loose = g.loose || collection.Loose()
	for _, element := range collection.Elements() {
		g.add(element)
	}
}

// list returns what was gathered. A loose list counts as not empty, so one that may be empty is unknown.
func (g *gathering) list(c call) value.Value {
	switch {
	case !g.loose:
		return value.NewList(g.elements...)
	case !g.certain:
		return c.unknown()
	}
	return value.NewList(g.elements...).LoosenAs(c.unknown())
}

// like returns elements as a list that is loose if source is.
func (c call) like(source value.Value, elements []value.Value) value.Value {
	g := gathering{elements: elements, certain: true, loose: source.Loose()}
	return g.list(c)
}

// oversized reports whether the arguments together are more than one value may hold.
func (c call) oversized() bool { return c.size() > value.MaxSize }

func concat(c call) value.Value {
	filled := slices.DeleteFunc(slices.Clone(c.args), func(arg value.Value) bool { return arg.IsEmpty() == value.Yes })
	switch {
	case c.oversized():
		return c.tooLarge()
	case slices.ContainsFunc(c.args, func(arg value.Value) bool { return arg.Kind() == value.Set }):
		return c.invalid()
	case len(filled) == 1:
		return filled[0]
	}
	var g gathering
	for _, arg := range filled {
		g.addAll(arg)
	}
	return g.list(c)
}

func flatten(c call) value.Value {
	var g gathering
	g.flatten(c.args[0])
	return g.list(c)
}

func (g *gathering) flatten(v value.Value) {
	switch {
	case isSequence(v):
		g.loose = g.loose || v.Loose()
		for _, element := range v.Elements() {
			g.flatten(element)
		}
	case v.Opaque() && !v.Type().Primitive() && v.Type() != value.Map:
		g.addUnknown(v)
	default:
		g.add(v)
	}
}

func compact(c call) value.Value {
	all := c.args[0].Convert(texts)
	if all.Opaque() {
		return c.unknownOr(all)
	}
	g := gathering{loose: all.Loose()}
	for _, element := range all.Elements() {
		switch element.IsEmpty() {
		case value.No:
			g.add(element)
		case value.Maybe:
			g.addUnknown(element)
		}
	}
	return g.list(c)
}

// unknownOr is the result for an argument that is opaque once it is converted.
func (c call) unknownOr(converted value.Value) value.Value {
	if converted.Kind() == value.Error {
		return c.invalid()
	}
	return c.unknown()
}

func distinct(c call) value.Value {
	all := c.args[0].Convert(list)
	if all.Opaque() {
		return c.unknownOr(all)
	}
	g := gathering{loose: all.Loose()}
	seen := map[value.Identity]bool{}
	for _, element := range all.Elements() {
		if !seen[element.Identity()] {
			seen[element.Identity()] = true
			g.add(element)
		}
	}
	g.loose = g.loose || !all.Known() && mayRepeat(g.elements)
	return g.list(c)
}

// mayRepeat reports whether two of the elements could turn out equal.
func mayRepeat(elements []value.Value) bool {
	const maxCompared = 50
	if len(elements) > maxCompared {
		return true
	}
	for i, element := range elements {
		if slices.ContainsFunc(elements[:i], func(other value.Value) bool { return value.Equal(element, other) != value.No }) {
			return true
		}
	}
	return false
}

func sortStrings(c call) value.Value {
	all := c.args[0].Convert(texts)
	elements := all.Elements()
	switch {
	case all.Opaque():
		return c.unknownOr(all)
	case slices.ContainsFunc(elements, value.Value.Unset):
		return c.invalid()
	case !all.Known() && (len(elements) > 1 || all.Loose()):
		return all.LoosenAs(c.unknown())
	}
	slices.SortStableFunc(elements, func(a, b value.Value) int { return strings.Compare(a.Prefix(), b.Prefix()) })
	return value.NewList(elements...)
}

func reverse(c call) value.Value {
	if c.args[0].Opaque() {
		return c.unknown()
	}
	elements := c.args[0].Elements()
	slices.Reverse(elements)
	return c.like(c.args[0], elements)
}

func chunklist(c call) value.Value {
	all := c.args[0].Convert(list)
	size, known := c.args[1].Int()
	if !known || !ordered(all) {
		return c.unknownOr(all)
	}
	if size < 0 {
		return c.invalid()
	}
	if size == 0 {
		size = value.MaxSize
	}
	var chunks []value.Value
	for chunk := range slices.Chunk(all.Elements(), size) {
		chunks = append(chunks, value.NewList(chunk...))
	}
	return value.NewList(chunks...)
}

// legacyList is the list function, which Terraform 0.15 removed.
func legacyList(c call) value.Value { return value.NewList(c.args...).Convert(list) }
