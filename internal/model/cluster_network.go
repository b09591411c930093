package model

import (
	"slices"
	"strings"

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
	setting := func(argument string) value.Value {
		if c.Call != nil {
			input := "endpoint_" + strings.TrimPrefix(argument, "endpoint_")
			return c.Call.Input(input, "cluster_"+input)
		}
		if c.Object.Ignores("vpc_config.0." + argument) {
			return value.Fresh("an ignored argument")
		}
		return c.Args.Block("vpc_config").Get(argument)
	}
	return EndpointAccess{
		Private:     setting("endpoint_private_access").Or(off),
		Public:      setting("endpoint_public_access").Or(on),
		PublicCIDRs: setting("public_access_cidrs"),
	}
}

// OnOutpost says whether the control plane runs on an Outpost, where other rules hold for its subnets and its role.
func (c *Cluster) OnOutpost() value.Truth { return c.Args.Get("outpost_config").IsEmpty().Not() }

// mayBeLocal reports whether the cluster is in sight, and may be a local one on an Outpost.
func (t Target) mayBeLocal() bool { return t.Cluster != nil && t.Cluster.OnOutpost() != value.No }
