package contract

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

// offWhenEmpty are the inputs of the eks module that {} switched off. Their successors take only null for that.
var offWhenEmpty = []string{
	"cluster_compute_config", "cluster_encryption_config", "cluster_remote_network_config", "cluster_upgrade_policy", "cluster_zonal_shift_config",
}

const nodeRoleSwitch = "create_node_iam_role"

// Rename gives the input the name of its successor, and keeps what it meant where that can be done.
func (u UnknownInput) Rename() edit.Change {
	if u.Successor.Name == "" {
		return edit.Change{}
	}
	given := u.call.Args.Get(u.Name)
	changes := []edit.Change{edit.RenameKey(given, u.Successor.Name)}
	for _, also := range slices.Sorted(maps.Keys(u.Successor.Also)) {
		if argument := u.call.Args.Get(also); !argument.Written() {
			changes = append(changes, edit.Set(argument, u.Successor.Also[also]))
		}
	}
	if slices.Contains(offWhenEmpty, u.Name) {
		changes = append(changes, u.nullForEmpty(given)...)
	}
	// The switch that goes with a given node role has kept its name, but now switches the controller's role.
	if old := u.call.Args.Get("create_iam_role"); u.Successor.Name == "node_iam_role_arn" && old.Written() && !u.call.Args.Get(nodeRoleSwitch).Written() {
		changes = append(changes, edit.RenameKey(old, nodeRoleSwitch))
	}
	return edit.All(changes...)
}

// nullForEmpty writes null for each {} that an argument can give. One that is set elsewhere stays, for its other readers.
func (u UnknownInput) nullForEmpty(given value.Value) []edit.Change {
	var changes []edit.Change
	for _, empty := range emptyObjects(given.Site().Expr) {
		changes = append(changes, edit.Replace(u.call.Module.Site(empty), "null"))
	}
	if len(changes) == 0 && given.Kind() == value.Map && given.IsEmpty() == value.Yes {
		changes = append(changes, edit.Wrap(given.Site(), "length("+given.Site().Source()+") > 0 ? ", " : null"))
	}
	return changes
}

// emptyObjects returns the expression if it is {}, or those of its branches that are.
func emptyObjects(expr hclsyntax.Expression) []hclsyntax.Expression {
	switch e := expr.(type) {
	case *hclsyntax.ConditionalExpr:
		return append(emptyObjects(e.TrueResult), emptyObjects(e.FalseResult)...)
	case *hclsyntax.ObjectConsExpr:
		if len(e.Items) == 0 {
			return []hclsyntax.Expression{e}
		}
	}
	return nil
}
