package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/value"
)

// One piece of code often serves several things: the instances of a block, the items of a loop, the calls of a module.
// A fix for one of them must not change another that was sound.

// suitsAll reports whether a test passes for everything whose setting is, or would be, written where own is.
func suitsAll[T Subject](all []T, own value.Value, setting func(T) value.Value, test func(T) bool) bool {
	return !slices.ContainsFunc(all, func(other T) bool { return writtenWith(other, setting(other), own) && !test(other) })
}

// writtenWith reports whether writing own sets a subject's setting too. One that is left out may be added to an object
// that is merged over what the subject has.
func writtenWith(subject Subject, setting, own value.Value) bool {
	code := subject.Declared().Args.Origin()
	return sameSite(setting, own) || !own.Written() && own.Site() != nil && code != nil && code.Range.Overlaps(own.Site().Range)
}

// purpose tells roles apart by who assumes them. The same role for another cluster has the same.
func (m *Model) purpose(role *Role) string {
	var users []value.Value
	for _, s := range role.Trust().Statements {
		users = append(users, s.IDs("Service")...)
		for _, c := range s.Testing("sub") {
			users = append(users, c.Values()...)
		}
	}
	for _, a := range m.AssociationsOf(role) {
		users = append(users, a.Account.Subject())
	}
	return value.NewList(users...).String()
}

// widensOthers reports whether granting something through some code reaches a role with another purpose too.
func (m *Model) widensOthers(role *Role, reached func(*Role) bool) bool {
	return slices.ContainsFunc(m.Roles(), func(other *Role) bool { return other != role && reached(other) && m.purpose(other) != m.purpose(role) })
}

// inCommonModule reports whether other calls of the role's module make roles with other purposes from its block.
func (m *Model) inCommonModule(role *Role) bool {
	return m.widensOthers(role, func(other *Role) bool {
		return other.Object.Block == role.Object.Block && other.Object.Module != role.Object.Module
	})
}
