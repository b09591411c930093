package model

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Outgrowth is an action that a controller needs, and that is newer than the policy of its role.
type Outgrowth struct {
	facts.LaterAction
	// Role is nil when the module that installs the controller makes it.
	Role *Role
	// RoleText and Remedy say, for a message, which role it is and how it comes by the action.
	RoleText, Remedy string
}

// Outgrown returns what a role lacks that would serve an older release of its controller.
func (m *Model) Outgrown(c *Controller) []Outgrowth {
	var gaps []Outgrowth
	for _, later := range c.Facts.Permissions.Later {
		if !c.Image().AtLeast(later.Since) {
			continue
		}
		if c.InModule() {
			if c.ownRoleLacks(later) {
				gaps = append(gaps, Outgrowth{later, nil, "the role that " + c.Object.Address() + " makes", laterRemedy(c.Call, later)})
			}
		} else if role := m.ControllerRole(c); role != nil && m.lacks(role, later) && !m.MayBorrowGrants(role) &&
			m.GrantsOf(role).Allows(c.Facts.Permissions.Action) != value.No {
			gaps = append(gaps, Outgrowth{later, role, fmt.Sprintf("role %q", role), laterRemedy(role.Call, later)})
		}
	}
	return gaps
}

// lacks reports whether a role's policy for a controller certainly dates from before an action was needed.
func (m *Model) lacks(role *Role, later facts.LaterAction) bool {
	grants := m.GrantsOf(role)
	if later.Switch != "" {
		added := len(grants.PolicyARNs)+len(grants.Inline.Statements) > 0 || grants.open()
		return role.Call != nil && role.Call.Source.Subdir == karpenterFolder && predates(role.Call, later) && !added &&
			role.Call.flag(later.Switch).Truth() == value.No
	}
	if grants.Allows(later.Action) != value.No {
		return false
	}
	if flagged := role.hasFlag(later.Flags); flagged != value.No {
		return flagged == value.Yes && predates(role.Call, later)
	}
	return grants.Inline.Allows(later.Beside) == value.Yes
}

func predates(call *Call, later facts.LaterAction) bool {
	since, ever := later.Modules[call.Source.Package]
	return !ever || call.Release.Below(since)
}

// ownRoleLacks is lacks for the role that eks-blueprints-addons makes for a controller which it installs.
func (c *Controller) ownRoleLacks(later facts.LaterAction) bool {
	if !c.BuiltIn || later.Modules[c.Call.Source.Package] == "" || c.Args.Get("create_role").Or(on).Truth() != value.Yes {
		return false
	}
	additions := []string{"role_policies", "policy_statements", "source_policy_documents", "override_policy_documents"}
	return predates(c.Call, later) && !slices.ContainsFunc(additions, func(key string) bool { return c.Args.Get(key).IsEmpty() != value.Yes })
}

// laterRemedy takes the call that makes the role, which may be nil.
func laterRemedy(call *Call, later facts.LaterAction) string {
	switch {
	case call == nil:
	case call.Takes(later.Switch):
		return "set " + later.Switch + " = true"
	case later.Modules[call.Source.Package] != "" && predates(call, later):
		return "upgrade the module to " + later.Modules[call.Source.Package] + " or later"
	}
	return "add that action to its policy"
}
