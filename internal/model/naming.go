package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// Naming is how a resource gets its name: whole, from a prefix, or with neither from the provider.
type Naming struct{ Name, Prefix value.Value }

// namingOf returns the naming of a module that takes a name and a flag that makes a prefix of it.
func namingOf(name, usePrefix, separator value.Value) Naming {
	return Naming{ownOrGiven(usePrefix, value.Value{}, name), ownOrGiven(usePrefix, value.Concat(name, separator).At(name.Site().Derived()), value.Value{})}
}

// Value returns the name, or else the prefix.
func (n Naming) Value() value.Value { return n.Name.Or(n.Prefix) }

// differs reports whether the name is certainly another. With neither a name nor a prefix, the old one is kept.
func (n Naming) differs(after Naming) bool {
	switch {
	case n.Value().Unset() || after.Value().Unset():
		return false
	case n.Name.Unset() == after.Name.Unset():
		return Differ(n.Value(), after.Value())
	}
	// A generated name that is later written out is the same name.
	name, prefix := n.Name.Or(after.Name), n.Prefix.Or(after.Prefix)
	rest, extends := strings.CutPrefix(knownText(name), knownText(prefix))
	return slices.EqualFunc(holes(name), holes(prefix), value.Same) && (!extends || len(rest) != SuffixLength)
}

// SuffixLength is the length of the unique suffix that the AWS provider adds to a prefix.
const SuffixLength = 26
