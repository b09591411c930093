package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model/network"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Network returns the root's VPCs and subnets.
func (m *Model) Network() *network.Network {
	return once(m, func(m *Model) *network.Network {
		var modules []network.Module
		for _, call := range m.calls(facts.VPC, "") {
			if call.Input("create_vpc").Truth() == value.Yes {
				modules = append(modules, network.Module{Object: call.Object, Input: call.Input})
			}
		}
		return network.Read(m.Config, modules, slices.DeleteFunc(m.OpaqueCalls(), network.IsEndpointsModule))
	})
}

// VPCOf returns the cluster's VPC, or nil if that is out of sight.
func (m *Model) VPCOf(c *Cluster) *network.VPC {
	if subnet := m.Network().Using(c.SubnetIDs, func(s *network.Subnet) bool { return s.VPC != nil }); subnet != nil {
		return subnet.VPC
	}
	return m.Network().VPCOf(c.Args.Get("vpc_id"))
}

// EndpointAccess says from where a cluster's API server can be reached.
type EndpointAccess struct {
	Private, Public value.Value
	// PublicCIDRs is the allow-list of the public endpoint. Null allows every address.
	PublicCIDRs value.Value
}

// EndpointAccess returns the settings of the cluster's endpoint.
func (c *Cluster) EndpointAccess() EndpointAccess {
	setting := func(argument, input string) value.Value {
		if c.Call != nil {
			return c.Call.Input(input, "cluster_"+input)
		}
		if c.Object.Ignores("vpc_config.0." + argument) {
			return value.Fresh("an ignored argument")
		}
		return c.Args.Block("vpc_config").Get(argument)
	}
	return EndpointAccess{
		Private:     setting("endpoint_private_access", "endpoint_private_access").Or(off),
		Public:      setting("endpoint_public_access", "endpoint_public_access").Or(on),
		PublicCIDRs: setting("public_access_cidrs", "endpoint_public_access_cidrs"),
	}
}

// OnOutpost says whether the control plane runs on an Outpost, where other rules hold for its subnets and its role.
func (c *Cluster) OnOutpost() value.Truth { return c.Args.Get("outpost_config").IsEmpty().Not() }

// DefaultSubnetsIn reports whether ids are looked up as all the subnets of a region's default VPC.
func DefaultSubnetsIn(ids value.Value, region string) bool {
	for slices.Contains([]string{"tolist", "toset", "sort"}, ids.Reason()) {
		ids = ids.Inputs()[0]
	}
	lookup, ref := eval.Referent(ids, func(o *eval.Object, _ string) bool {
		return o.Type == "data.aws_subnets" || o.Type == "data.aws_subnet_ids"
	})
	if lookup == nil || ref.Attr() != "ids" || !lookup.Args.Get("tags").Unset() {
		return false
	}
	asked := lookup.Args.Get("region")
	if provider := lookup.Provider("aws").Config; provider != nil {
		asked = asked.Or(provider.Args.Get("region"))
	}
	filters, vpc := lookup.Args.Blocks("filter"), lookup.Args.Get("vpc_id")
	narrows := func(filter value.Value) bool {
		values := filter.Get("values").Elements()
		byZoneDefault := filter.Get("name").Is("default-for-az").Or(filter.Get("name").Is("defaultForAz")).And(filter.Get("values").Has("true"))
		return byZoneDefault != value.Yes && (filter.Get("name").Is("vpc-id") != value.Yes || len(values) != 1 || !isDefaultVPC(values[0]))
	}
	selected := isDefaultVPC(vpc) || vpc.Unset() && len(filters) > 0
	return asked.Is(region) == value.Yes && selected && !slices.ContainsFunc(filters, narrows)
}

func isDefaultVPC(id value.Value) bool {
	o := eval.ObjectOf(id, "aws_default_vpc", "data.aws_vpc")
	return o != nil && (o.Type == "aws_default_vpc" || o.Args.Get("default").Truth() == value.Yes)
}

// UseSubnets returns the change that moves this compute, and no other, to the subnets of a module's output.
func (c *Compute) UseSubnets(ids value.Value) edit.Change {
	own := c.Args.Get("subnet_ids")
	if c.legacy() {
		own = c.Args.Get("subnets")
	}
	code, ok := edit.CodeOf(ids, c.Object.Module)
	if !ok {
		return edit.Change{}
	}
	return edit.Set(own, code).In(c.Object.Module)
}

// AsksForPublicIP says whether the template itself gives the nodes a public address.
func (t *Template) AsksForPublicIP() value.Truth {
	if t.group.legacy() {
		return t.group.settings.Input("public_ip").Truth().Or(t.group.settings.Input("launch_template_id").IsEmpty().Not().And(value.Maybe))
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
		text = c.settings.Input("pre_userdata").Or(c.settings.Input("launch_template_id"))
	}
	words := strings.ReplaceAll(strings.ToLower(text.Outline("")), "kube-proxy", "")
	return text.Opaque() || strings.Contains(words, "proxy")
}
