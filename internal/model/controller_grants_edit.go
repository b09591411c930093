package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// GrantLater gives a role an action that its controller has come to need.
func (m *Model) GrantLater(role *Role, later facts.LaterAction) edit.Change {
	if later.Switch != "" {
		return edit.Set(role.Call.flag(later.Switch), "true")
	}
	unlimited := where(m.GrantsOf(role).Inline.Statements, func(s policy.Statement) bool {
		return len(s.Conditions) == 0 && s.Source.Get("Resource").Or(s.Source.Get("resources")).Has("*") == value.Yes
	})
	return edit.First(m.addAction(role, ofService(unlimited, later.Action), later.Action), m.addAction(role, unlimited, later.Action))
}

// Grant gives a role what a controller needs: by its module's flag, by a managed policy, or in a statement that has
// other actions of the same service.
func (m *Model) Grant(c *Controller, role *Role) edit.Change {
	needs := c.Facts.Permissions
	if role.forNodes() {
		return edit.Change{}
	}
	for _, flag := range needs.Flags {
		if input := "attach_" + flag + "_policy"; m.takesFlag(role, input) {
			return edit.All(append(m.scopeChanges(c, role.Call), edit.Set(role.Args.Get(input), "true"))...)
		}
	}
	if identity := facts.AddonIdentities()[c.Chart]; identity.Policy != "" {
		return m.AttachPolicy(role, identity)
	}
	return m.addAction(role, ofService(m.GrantsOf(role).Inline.Statements, needs.Action), needs.Action)
}

// scopeChanges fills the input without which a flag's policy applies to nothing.
func (m *Model) scopeChanges(c *Controller, call *Call) []edit.Change {
	var scope value.Value
	var code string
	switch c.Chart {
	case AutoscalerChart:
		if call.Input("cluster_autoscaler_cluster_ids").IsEmpty() != value.Yes {
			return nil
		}
		scope = call.Input("cluster_autoscaler_cluster_names", "cluster_autoscaler_cluster_ids")
		code, _ = ReferenceTo(c.Values().At(c.Facts.ClusterName[0].Key), call.Module)
	case ExternalDNSChart:
		const input = "external_dns_hosted_zone_arns"
		partition := m.partitionCode(call.Object)
		scope, code = call.Input(input), `"arn:`+partition+`:route53:::hostedzone/*"`
		if partition != usualPartition {
			scope = call.Args.Get(input) // The module's default is for the usual partition.
		}
	case VeleroChart:
		scope = call.Input("velero_s3_bucket_arns")
	default:
		return nil
	}
	switch {
	case scope.IsEmpty() != value.Yes:
		return nil
	case code == "":
		return []edit.Change{{}}
	}
	return []edit.Change{edit.Set(scope, "["+code+"]").In(call.Module)}
}

// ofService returns the statements that name an action of the same service as action.
func ofService(statements []policy.Statement, action string) []policy.Statement {
	service, _, _ := strings.Cut(action, ":")
	return where(statements, func(s policy.Statement) bool {
		return slices.ContainsFunc(s.Actions.Elements(), func(v value.Value) bool { return v.HasPrefix(service+":") == value.Yes })
	})
}

// addAction adds an action to the first statement that allows a list written in Terraform code, for no role with
// another purpose.
func (m *Model) addAction(role *Role, statements []policy.Statement, action string) edit.Change {
	var changes []edit.Change
	for _, s := range statements {
		shares := func(other *Role) bool {
			return slices.ContainsFunc(m.GrantsOf(other).Inline.Statements, func(t policy.Statement) bool { return sameCode(t.Actions, s.Actions) })
		}
		if s.Effect.Or(value.NewString("Allow")).Is("Allow") == value.Yes && s.Actions.Written() && inCode(s.Actions.Origin()) && !m.widensOthers(role, shares) {
			changes = append(changes, edit.Extend(s.Actions, edit.Quote(action)))
		}
	}
	return edit.First(changes...)
}
