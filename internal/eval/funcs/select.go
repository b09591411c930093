package funcs

import (
	"slices"

	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/ekscheck/ekscheck/internal/value"
)

func length(c call) value.Value {
	switch n, counted := c.args[0].Len(); {
	case counted:
		return value.NewInt(n)
	case c.args[0].Kind() == value.Set && !slices.ContainsFunc(c.args[0].Elements(), isPartial):
		return value.NewInt(n) // Only the order is unknown.
	}
	return library(stdlib.StrlenFunc)(c)
}

func isPartial(v value.Value) bool { return !v.Known() }

func element(c call) value.Value {
	from := c.args[0]
	n, counted := from.Len()
	i, known := c.args[1].Int()
	switch {
	case from.Kind() == value.Set || counted && n == 0 || !known && c.args[1].Known():
		return c.invalid()
	case known && counted:
		return from.Index(value.NewInt((i%n + n) % n))
	case known && i == 0 && from.Opaque():
		// Any other index may wrap around.
		return from.Index(c.args[1])
	}
	return c.unknown()
}

func one(c call) value.Value {
	switch n, counted := c.args[0].Len(); {
	case !counted:
		return c.unknown()
	case n > 1:
		return c.invalid()
	case n == 1:
		return c.args[0].Elements()[0]
	}
	return value.Value{}
}

func slice(c call) value.Value {
	const maxUnknownElements = 64
	from := c.args[0]
	n, counted := from.Len()
	start, startKnown := c.args[1].Int()
	end, endKnown := c.args[2].Int()
	switch {
	case !startKnown || !endKnown:
		return c.unknown()
	case from.Kind() == value.Set || start < 0 || start > end || counted && end > n:
		return c.invalid()
	case counted:
		return value.NewList(from.Elements()[start:end]...)
	case end-start > maxUnknownElements:
		return c.unknown()
	}
	return firstElements(from, start, end)
}

// firstElements returns a stretch of an unknown list. Terraform fails if the list is shorter.
func firstElements(from value.Value, start, end int) value.Value {
	elements := make([]value.Value, end-start)
	for i := range elements {
		elements[i] = from.Index(value.NewInt(start + i))
	}
	return value.NewList(elements...)
}

// identical is value.Equal for functions that compare types too. A value's exact type is not tracked, so it is Maybe
// where only the types could differ.
func identical(a, b value.Value) value.Truth {
	equal := value.Equal(a, b)
	if equal == value.Yes && (!value.Same(a, b) || a.Type() != b.Type() || isSequence(a) || a.Kind() == value.Map) {
		return value.Maybe
	}
	return equal
}

func contains(c call) value.Value {
	if c.args[0].Opaque() {
		return c.unknown()
	}
	return c.answer(value.Any(c.args[0].Elements(), func(e value.Value) value.Truth { return identical(e, c.args[1]) }))
}

func index(c call) value.Value {
	if !ordered(c.args[0]) || c.args[0].Kind() == value.Set {
		return c.unknown()
	}
	for i, element := range c.args[0].Elements() {
		switch identical(element, c.args[1]) {
		case value.Yes:
			return value.NewInt(i)
		case value.Maybe:
			return c.unknown()
		}
	}
	return c.invalid()
}

func coalesce(c call) value.Value {
	unified := value.NewList(c.args...).Convert(list)
	if unified.Opaque() {
		return unified
	}
	for i, arg := range unified.Elements() {
		switch missing(arg) {
		case value.No:
			return arg
		case value.Maybe:
			shape := value.Shape{Type: arg.Shape().Type, NotNull: true, NotEmpty: arg.Type() == value.Text}
			return value.Computed(c.name, c.args[i:]...).WithShape(shape)
		}
	}
	return c.invalid()
}

// missing says whether coalesce passes over v.
func missing(v value.Value) value.Truth {
	if v.Type() == value.Text || v.Type() == value.Unknown {
		return v.IsEmpty()
	}
	return v.IsSet().Not()
}

func coalescelist(c call) value.Value {
	for _, arg := range c.args {
		if arg.Kind() != value.List && !arg.Opaque() && !arg.Unset() {
			return c.invalid()
		}
		switch arg.IsEmpty() {
		case value.No:
			return arg
		case value.Maybe:
			return c.unknown()
		}
	}
	return c.invalid()
}

func matchkeys(c call) value.Value {
	if !ordered(c.args[0]) || !c.args[1].Known() || !c.args[2].Known() {
		return c.unknown()
	}
	elements, keys := c.args[0].Convert(list).Elements(), c.args[1].Elements()
	if len(elements) != len(keys) {
		return c.invalid()
	}
	wanted := identities(c.args[2].Elements())
	var matched []value.Value
	for i, key := range keys {
		if wanted[looseIdentity(key)] {
			matched = append(matched, elements[i])
		}
	}
	return value.NewList(matched...)
}
