package funcs

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/value"
)

// looseIdentity is equal for values that are equal once primitives are converted to one type.
func looseIdentity(v value.Value) value.Identity {
	if v.Kind().Primitive() {
		v = v.Convert(text)
	}
	return v.Identity()
}

func identities(elements []value.Value) map[value.Identity]bool {
	found := make(map[value.Identity]bool, len(elements))
	for _, element := range elements {
		found[looseIdentity(element)] = true
	}
	return found
}

func setunion(c call) value.Value {
	if c.oversized() {
		return c.tooLarge()
	}
	var g gathering
	for _, arg := range c.args {
		g.addAll(arg)
	}
	return g.list(c).Convert(set)
}

// setFilter keeps the members of the first set that are in all of the others (Yes), or in none (No).
func setFilter(wanted value.Truth) func(call) value.Value {
	return onKnown(func(c call) value.Value {
		union := setunion(c)
		if union.Opaque() {
			return union
		}
		members := union.Elements()
		for i, arg := range c.args {
			present := identities(arg.Elements())
			members = slices.DeleteFunc(members, func(m value.Value) bool {
				return present[looseIdentity(m)] != (i == 0 || wanted == value.Yes)
			})
		}
		return value.NewSet(members...)
	})
}

func setproduct(c call) value.Value {
	size := len(c.args)
	for i, arg := range c.args {
		if arg.Kind() == value.List {
			c.args[i] = arg.Convert(list)
		}
		if c.args[i].Opaque() {
			return c.unknownOr(c.args[i])
		}
		size = min(size*len(arg.Elements()), maxLibraryNodes)
	}
	switch size {
	case maxLibraryNodes:
		return c.tooLarge()
	case 0:
		return productOf(c, nil)
	}
	rows := [][]value.Value{nil}
	for _, arg := range c.args {
		rows = extendRows(rows, arg.Elements())
	}
	return productOf(c, rows)
}

func extendRows(rows [][]value.Value, elements []value.Value) [][]value.Value {
	if len(elements) == 1 {
		for i := range rows {
			rows[i] = append(rows[i], elements[0])
		}
		return rows
	}
	var longer [][]value.Value
	for _, row := range rows {
		for _, element := range elements {
			longer = append(longer, append(slices.Clip(row), element))
		}
	}
	return longer
}

// productOf returns rows as a list if every argument is one, and else as a set.
func productOf(c call, rows [][]value.Value) value.Value {
	g := gathering{loose: len(rows) > 0 && slices.ContainsFunc(c.args, value.Value.Loose)}
	for _, row := range rows {
		g.add(value.NewList(row...))
	}
	if slices.ContainsFunc(c.args, func(arg value.Value) bool { return arg.Kind() == value.Set }) {
		return g.list(c).Convert(set)
	}
	return g.list(c)
}
