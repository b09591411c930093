package model

import (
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

// DefaultAddons is true when EKS installs the CNI, kube-proxy and CoreDNS as it creates the cluster.
func (c *Cluster) DefaultAddons() value.Value {
	const flag = "bootstrap_self_managed_addons"
	switch {
	case c.Call == nil:
		return c.Args.Get(flag).Or(on)
	case c.Call.Release.AtLeast("21"):
		return off
	}
	return c.Call.Input(flag).Or(ownOrGiven(c.AutoMode, off, on))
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

// SwitchTo returns the change that sets a flag: at its literal where it has one, and else at its argument.
func SwitchTo(flag value.Value, state bool) edit.Change {
	return edit.First(edit.SetBool(flag, state), edit.Set(flag, value.NewBool(state).String()))
}
