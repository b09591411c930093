package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Lacks reports whether a role's policy for a controller certainly dates from before an action was needed.
func (m *Model) Lacks(role *Role, later facts.LaterAction) bool {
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

// OwnRoleLacks is Lacks for the role that eks-blueprints-addons makes for a controller which it installs.
func (c *Controller) OwnRoleLacks(later facts.LaterAction) bool {
	if !c.BuiltIn || later.Modules[c.Call.Source.Package] == "" || c.Args.Get("create_role").Or(on).Truth() != value.Yes {
		return false
	}
	additions := []string{"role_policies", "policy_statements", "source_policy_documents", "override_policy_documents"}
	return predates(c.Call, later) && !slices.ContainsFunc(additions, func(key string) bool { return c.Args.Get(key).IsEmpty() != value.Yes })
}

// LaterRemedy says, for a message, how a role comes by an action that is newer than it. The call that makes the role
// may be nil.
func LaterRemedy(call *Call, later facts.LaterAction) string {
	switch {
	case call == nil:
	case call.Takes(later.Switch):
		return "set " + later.Switch + " = true"
	case later.Modules[call.Source.Package] != "" && predates(call, later):
		return "upgrade the module to " + later.Modules[call.Source.Package] + " or later"
	}
	return "add that action to its policy"
}
