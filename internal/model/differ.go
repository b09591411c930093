package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// Differ reports whether a value of the base and one of the head are certainly unequal: both are known, or they are
// the same unknowns with other text around them. Two different references never differ, since a rename gives those too.
func Differ(before, after value.Value) bool {
	switch {
	case before.Known() && after.Known():
		return value.Equal(before, after) == value.No
	case before.Kind() == value.Text || after.Kind() == value.Text:
		return slices.EqualFunc(holes(before), holes(after), value.Same) && knownText(before) != knownText(after)
	case before.Kind() == value.List && after.Kind() == value.List && !before.Loose() && !after.Loose():
		return !slices.EqualFunc(before.Elements(), after.Elements(), func(a, b value.Value) bool { return !Differ(a, b) })
	}
	return false
}

func holes(text value.Value) []value.Value {
	return where(text.Pieces(), func(piece value.Value) bool { return !piece.Known() })
}

func knownText(text value.Value) string { return text.Outline("") }

// DifferAsSets is Differ for collections whose order does not count.
func DifferAsSets(before, after value.Value) bool {
	for _, set := range []value.Value{before, after} {
		if _, counted := set.Len(); !counted && !set.Unset() {
			return false
		}
	}
	return hasOutsider(before.Elements(), after.Elements()) || hasOutsider(after.Elements(), before.Elements())
}

// hasOutsider reports whether some member is certainly none of the others.
func hasOutsider(members, others []value.Value) bool {
	among := func(list []value.Value, v value.Value) bool {
		return slices.ContainsFunc(list, func(member value.Value) bool { return value.Same(member, v) })
	}
	return slices.ContainsFunc(members, func(member value.Value) bool {
		return !among(others, member) && !slices.ContainsFunc(others, func(other value.Value) bool {
			// Two things that one side creates side by side are not the same thing.
			return !Differ(member, other) && (!slices.ContainsFunc(member.Refs(), ofCreated) || !among(members, other))
		})
	})
}

// ofCreated reports whether an attribute is one of something that the root creates.
func ofCreated(ref value.Ref) bool { return !strings.HasPrefix(objectOf(ref).Type, "data.") }
