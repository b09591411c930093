package network

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model/network"
	"github.com/ekscheck/ekscheck/internal/value"
)

var publicSubnetNoIP = &analysis.Rule{ID: "network-public-subnet-no-ip", Severity: analysis.Error, Masks: []string{"cluster-endpoint-unreachable"}, Run: checkPublicSubnetNoIP}

func checkPublicSubnetNoIP(p *analysis.Pass) {
	for _, g := range p.EKS.ManagedGroups() {
		subnets := p.EKS.Network().AllUsing(g.SubnetIDs, func(s *network.Subnet) bool { return s.PublicIP.Truth() == value.No && s.Public() == value.Yes })
		mayBeIPv6 := g.Cluster != nil && g.Cluster.IPFamily.Is("ipv4") != value.Yes
		if len(subnets) == 0 || g.Template().AsksForPublicIP() != value.No || mayBeIPv6 || p.EKS.Emulated(g) {
			continue
		}
		for _, s := range subnets {
			p.Report(analysis.Finding{
				Subject: g, Cause: s.String(), At: s.PublicIP,
				Message: fmt.Sprintf("%s uses %s, routed by %s to an internet gateway, where instances get no public address, so EKS will fail the group; move it to private subnets, or set map_public_ip_on_launch", g, s, s.Exit().Table),
				Symptom: "Ec2SubnetInvalidConfiguration: One or more Amazon EC2 Subnets for node group does not automatically assign public IP addresses to instances launched into it",
				Related: []analysis.Note{{At: g.SubnetIDs, Text: "the group uses these subnets"}},
				Fix:     analysis.Unsafe("Assign public addresses in the subnet", "every instance launched there gets a public address", s.AssignPublicIPs()),
			})
		}
	}
}
