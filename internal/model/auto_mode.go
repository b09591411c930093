package model

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

// AutoModeSwitch is one of the three parts of Auto Mode, which EKS takes only together.
type AutoModeSwitch struct {
	Name    string
	Enabled value.Value
}

// AutoModeSwitches returns the three switches. The eks module sets them from one input, so it has none.
func (c *Cluster) AutoModeSwitches() []AutoModeSwitch {
	if c.Call != nil {
		return nil
	}
	return []AutoModeSwitch{
		{"compute_config", c.AutoMode},
		{"elastic_load_balancing", c.Args.Block("kubernetes_network_config", "elastic_load_balancing").Get("enabled").Or(off)},
		{"block_storage", c.Args.Block("storage_config", "block_storage").Get("enabled").Or(off)},
	}
}

// RoleWithoutPools returns the setting through which EKS is sent a node role although there is no built-in node pool.
// Without that setting, neither is sent.
func (c *Cluster) RoleWithoutPools() (setting value.Value, ok bool) {
	config := c.Args.Block("compute_config")
	pools, role := config.Get("node_pools"), config.Get("node_role_arn")
	if pools.IsEmpty() != value.Yes {
		return value.Value{}, false
	}
	if c.Call == nil {
		return role, role.IsEmpty() == value.No
	}
	// From v21 the module sends the role unless the pools are null.
	hasRole := c.Call.Input("create_node_iam_role").Truth().Or(role.IsEmpty().Not())
	return pools, c.Call.Release.AtLeast("21") && !pools.Unset() && hasRole == value.Yes
}

// SendRoleOnlyWithPools returns the change that takes away the setting of RoleWithoutPools. Where a variable gives
// the pools, it stays in force for the environments that have some.
func (m *Model) SendRoleOnlyWithPools(c *Cluster, setting value.Value) edit.Change {
	pools := c.Args.Block("compute_config").Get("node_pools")
	site := pools.Site()
	if !pools.Written() || site.Expr == nil || len(site.Expr.Variables()) == 0 {
		return edit.First(edit.Remove(setting), edit.Replace(setting.Site(), "null"))
	}
	return edit.Wrap(setting.Site(), "try(length("+site.Source()+"), 0) > 0 ? ", " : null").In(m.moduleAt(site))
}

// FollowAutoMode gives a flag the state that Auto Mode needs. Where a variable switches Auto Mode on and the flag is
// left out, it follows that variable, so that the clusters without Auto Mode which the code also makes stay as they are.
func (c *Cluster) FollowAutoMode(flag value.Value, state bool) edit.Change {
	code, ok := edit.CodeOf(c.AutoMode, c.Object.Module)
	if !ok || flag.Written() || c.AutoMode.Truth() != value.Yes || code == "true" {
		return SwitchTo(flag, state)
	}
	if _, plain := c.AutoMode.Site().Expr.(*hclsyntax.ScopeTraversalExpr); !state && plain {
		code = "!" + code
	} else if !state {
		code = "!(" + code + ")"
	}
	return edit.Set(flag, code).In(c.Object.Module)
}

// SwitchTo returns the change that sets a flag: at its literal where it has one, and else at its argument.
func SwitchTo(flag value.Value, state bool) edit.Change {
	return edit.First(edit.SetBool(flag, state), edit.Set(flag, value.NewBool(state).String()))
}
