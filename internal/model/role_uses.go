package model

import (
	"maps"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// UsesOf returns the IRSA uses of a role that certainly exist.
func (m *Model) UsesOf(role *Role) []IRSAUse {
	return once(m, func(m *Model) map[*Role][]IRSAUse {
		index := map[*Role][]IRSAUse{}
		for _, use := range m.IRSAUses() {
			if used := m.RoleOf(use.RoleARN); used != nil && use.By.Declared().Exists == value.Yes && !m.namesRole(use.RoleARN) {
				index[used] = append(index[used], use)
			}
		}
		return index
	})[role]
}

// AssociationsOf returns the associations that give a role.
func (m *Model) AssociationsOf(role *Role) []*Association {
	return where(m.Associations(), func(a *Association) bool { return m.RoleOf(a.RoleARN) == role })
}

// HandedOn reports whether a role may go anywhere but into its associations and into IAM: to an output, a module,
// an account or any other resource.
func (m *Model) HandedOn(role *Role) bool {
	return m.Config.Incomplete() || len(m.UsesOf(role)) > 0 || once(m, findHandedOn)[role]
}

type handedOnRoles map[*Role]bool

func findHandedOn(m *Model) handedOnRoles {
	var places []value.Value
	for _, name := range slices.Sorted(maps.Keys(m.Config.Root.Code.Outputs)) {
		places = append(places, m.Config.Root.Output(name))
	}
	types := where(m.Config.Types(), func(t string) bool { return !strings.Contains(t, "aws_iam_") && t != associationType })
	for _, o := range slices.Concat(m.Config.Objects(types...), m.Config.Calls()) {
		for _, key := range o.Args.Keys() {
			if name, _ := key.Text(); name != "depends_on" {
				places = append(places, o.Args.Get(name))
			}
		}
	}
	handed := handedOnRoles{}
	for _, place := range places {
		for _, role := range m.RolesIn(place) {
			handed[role] = true
		}
	}
	return handed
}

// controllerUsesOf returns the uses of a role by well-known charts, whose accounts are known without being named.
func (m *Model) controllerUsesOf(role *Role) []IRSAUse {
	type usesByRole map[*Role][]IRSAUse
	return once(m, func(m *Model) usesByRole {
		index := usesByRole{}
		for _, c := range m.Controllers(func(Subject) bool { return false }) {
			arn := c.RoleAnnotation()
			if used := m.RoleOf(arn); used != nil && c.Exists.And(c.CreatesAccount()) == value.Yes && !m.namesRole(arn) {
				index[used] = append(index[used], IRSAUse{Binding{By: c.Release, Target: c.Target, Account: c.Account(), RoleARN: arn}})
			}
		}
		return index
	})[role]
}
