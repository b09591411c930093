package cluster

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/model/network"
	"github.com/ekscheck/ekscheck/internal/value"
)

var endpointUnreachable = &analysis.Rule{ID: "cluster-endpoint-unreachable", Severity: analysis.Error, Masks: []string{"network-vpc-dns-off"}, Run: checkEndpointUnreachable}

func checkEndpointUnreachable(p *analysis.Pass) {
	for _, c := range p.EKS.Clusters() {
		access := c.EndpointAccess()
		switch {
		case access.Private.Truth() != value.No:
		case access.Public.Truth() == value.No:
			p.Report(analysis.Finding{
				Subject: c, Cause: "both-off", At: access.Public, Fix: enablePrivateEndpoint(access),
				Message: fmt.Sprintf("%s has both its public and its private endpoint off, which EKS rejects; switch the private one on", c),
				Symptom: "Both private and public endpoint access cannot be false",
				Related: []analysis.Note{{At: access.Private, Text: "the private endpoint is off"}},
			})
		case c.IPFamily.Is("ipv4") != value.Yes: // Its endpoint answers over IPv6 too, past any NAT gateway.
		case access.Public.Truth() == value.Yes && restricted(access.PublicCIDRs):
			checkAllowList(p, c, access)
		}
	}
}

func restricted(cidrs value.Value) bool {
	return cidrs.IsEmpty() == value.No && !slices.ContainsFunc(cidrs.Elements(), func(cidr value.Value) bool { return !network.Narrow(cidr) })
}

func checkAllowList(p *analysis.Pass, c *model.Cluster, access model.EndpointAccess) {
	// An address that this apply allocates, or that each node gets as it starts, cannot be among the literals.
	unlisted := func(s *network.Subnet) bool {
		exit := s.Exit()
		if exit.Kind == network.ThroughNAT {
			return hasNewAddress(p, exit.NAT)
		}
		return exit.Kind == network.Internet && s.PublicIP.Truth() == value.Yes
	}
	for _, nodes := range p.EKS.ComputeOf(c.Target()) {
		subnet := p.EKS.Network().Using(nodes.SubnetIDs, unlisted)
		if subnet == nil || nodes.Cluster != c || nodes.Exists != value.Yes {
			continue
		}
		throughNAT, source := subnet.Exit().Kind == network.ThroughNAT, "the nodes' own public addresses"
		if throughNAT {
			source = "a NAT gateway with a new address"
		}
		p.Report(analysis.Finding{
			Subject: c, Cause: "allow-list", At: access.PublicCIDRs, Severity: analysis.Warning, IfNew: throughNAT, Fix: enablePrivateEndpoint(access),
			Message: fmt.Sprintf("%s has only a public endpoint, open to fixed addresses, but %s leaves %s through %s, so it will not reach the API server; switch the private endpoint on", c, nodes, subnet, source),
			Symptom: "NodeCreationFailure: Instances failed to join the kubernetes cluster",
			Related: []analysis.Note{{At: access.Private, Text: "the private endpoint is off"}, {At: nodes.SubnetIDs, Text: "the nodes use these subnets"}},
		})
		return
	}
}

func hasNewAddress(p *analysis.Pass, nat *network.NAT) bool {
	if nat.Allocator == nil {
		return false
	}
	return p.IsNew(model.Block(nat.Allocator)) || p.Base() != nil && p.Base().Network().LacksNAT(nat.Allocator.Address())
}

func enablePrivateEndpoint(access model.EndpointAccess) *analysis.Fix {
	return analysis.Unsafe("Switch the private endpoint on", "traffic from the VPC to the API server stays inside the VPC", model.SwitchTo(access.Private, true))
}
