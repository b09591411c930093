package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

// entrySubnets returns the subnets of an entry of the eks module: its own, else those that it inherits.
func (c *Compute) entrySubnets() value.Value {
	switch {
	case !c.legacy():
		return c.settings.Input("subnet_ids").Or(c.Call.Input("subnet_ids"))
	case c.Kind == FargateProfile:
		return c.settings.Input("subnets").Or(firstFilled(c.Call.Input("fargate_subnets"), c.Call.Input("subnets")))
	}
	return c.legacySetting("subnets").Or(c.Call.Input("subnets"))
}

// legacySetting returns a key of a group of module v17, where the workers' defaults serve managed groups too.
func (c *Compute) legacySetting(name string) value.Value {
	return c.settings.Input(name).Or(c.Call.Args.Get("workers_group_defaults", name))
}

// UseSubnets returns the change that moves this compute, and no other, to the subnets of a module's output.
func (c *Compute) UseSubnets(ids value.Value) edit.Change {
	name := "subnet_ids"
	if c.legacy() {
		name = "subnets"
	}
	code, ok := edit.CodeOf(ids, c.Object.Module)
	if !ok || !c.sparesOthers(name) {
		return edit.Change{}
	}
	return edit.Set(c.Args.Get(name), code).In(c.Object.Module)
}

// AsksForPublicIP says whether the template itself gives the nodes a public address.
func (t *Template) AsksForPublicIP() value.Truth {
	if t.group.legacy() {
		return t.group.legacySetting("public_ip").Truth().Or(t.group.legacySetting("launch_template_id").IsEmpty().Not().And(value.Maybe))
	}
	return value.Any(t.blocks("network_interfaces"), func(nic value.Value) value.Truth { return nic.Get("associate_public_ip_address").Truth() })
}

// WorkloadSubnets returns a list of the lists of subnets that the cluster's compute uses, or with no compute in sight
// its control plane.
func (m *Model) WorkloadSubnets(c *Cluster) value.Value {
	var lists []value.Value
	for _, compute := range m.ComputeOf(c.Target()) {
		lists = append(lists, compute.SubnetIDs)
	}
	return firstFilled(value.NewList(lists...), c.SubnetIDs)
}

// MayUseProxy reports whether the nodes' user data speaks of a proxy, or cannot be read.
func (c *Compute) MayUseProxy() bool {
	if c.Kind == FargateProfile {
		return false
	}
	text := c.Template().UserData().Text
	if c.legacy() {
		text = c.legacySetting("pre_userdata").Or(c.legacySetting("launch_template_id"))
	}
	words := strings.ReplaceAll(strings.ToLower(text.Outline("")), "kube-proxy", "")
	// An attribute that is filled in, such as the cluster's endpoint, is no script.
	unread := func(piece value.Value) bool { return !piece.Known() && len(piece.Mentions()) == 0 }
	return text.Opaque() || strings.Contains(words, "proxy") || slices.ContainsFunc(text.Pieces(), unread)
}
