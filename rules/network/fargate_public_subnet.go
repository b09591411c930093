package network

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/model/network"
	"github.com/ekscheck/ekscheck/internal/value"
)

var fargatePublicSubnet = &analysis.Rule{ID: "fargate-public-subnet", Severity: analysis.Error, Masks: []string{"network-no-egress"}, Run: checkFargatePublicSubnet}

func checkFargatePublicSubnet(p *analysis.Pass) {
	for _, profile := range p.EKS.Compute() {
		if profile.Kind != model.FargateProfile {
			continue
		}
		subnet := p.EKS.Network().Using(profile.SubnetIDs, isPublic)
		if subnet == nil || p.EKS.Emulated(profile) {
			continue
		}
		finding := analysis.Finding{
			Subject: profile, At: profile.SubnetIDs,
			Message: fmt.Sprintf("%s uses %s, routed by %s to an internet gateway, and EKS takes only private subnets for Fargate; give the profile private ones", profile, subnet, subnet.Exit().Table),
			Symptom: "Subnet provided in Fargate Profile is not a private subnet",
			Related: []analysis.Note{{At: subnet.Declared, Text: "the public subnets are declared here"}},
		}
		if private, ok := subnet.VPC.PrivateSubnets(); ok {
			finding.Fix = analysis.Unsafe("Use the VPC's private subnets", "the profile's pods run in those subnets", profile.UseSubnets(private))
		}
		p.Report(finding)
	}
}

func isPublic(s *network.Subnet) bool { return s.Public() == value.Yes }
