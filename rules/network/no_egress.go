package network

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/model/network"
	"github.com/ekscheck/ekscheck/internal/value"
)

var noEgress = &analysis.Rule{ID: "network-no-egress", Severity: analysis.Warning, Masks: []string{"cluster-endpoint-unreachable"}, Run: checkNoEgress}

const joinSymptom = "NodeCreationFailure: Instances failed to join the kubernetes cluster"

func checkNoEgress(p *analysis.Pass) {
	for _, c := range p.EKS.Compute() {
		net := p.EKS.Network()
		subnet := cutOff(net, c)
		if subnet == nil || c.MayUseProxy() || p.EKS.Emulated(c) || othersRunThere(p, c, subnet) {
			continue
		}
		exit := subnet.Exit()
		finding := analysis.Finding{
			Subject: c, Cause: "no-route", At: exit.At, Symptom: joinSymptom,
			Message: fmt.Sprintf("%s uses %s, whose traffic follows %s, %s, and the VPC has no endpoint for %s, so it cannot start; route it through a NAT gateway in a public subnet, or add the endpoints",
				c, subnet, exit.Table, deadEnd(net, exit), strings.Join(missingEndpoints(subnet.VPC, c), ", ")),
			Related: []analysis.Note{{At: c.SubnetIDs, Text: "it uses these subnets"}, {At: subnet.Declared, Text: "the subnets are declared here"}},
			Fix:     analysis.Unsafe("Add a NAT gateway", "AWS charges for the gateway and its traffic", subnet.AddNAT()),
		}
		if exit.Kind == network.ThroughNAT {
			finding.Cause, finding.At, finding.Fix = "private-nat", exit.NAT.SubnetID(), nil
			finding.Related = append(finding.Related, analysis.Note{At: exit.At, Text: "the route to the NAT gateway is in this table"})
		}
		if c.Kind == model.FargateProfile {
			finding.Symptom = "Pods on Fargate stay Pending"
		}
		p.Report(finding)
	}
}

// cutOff returns a subnet of the compute from which it certainly cannot reach what it starts from, or nil.
func cutOff(net *network.Network, c *model.Compute) *network.Subnet {
	return net.Using(c.SubnetIDs, func(s *network.Subnet) bool {
		return s.VPC != nil && deadEnd(net, s.Exit()) != "" && len(missingEndpoints(s.VPC, c)) > 0 && !s.VPC.Linked()
	})
}

// othersRunThere reports whether new compute joins some of its kind that the base has behind the same dead end. Those
// started, so there is a way out that the code does not show.
func othersRunThere(p *analysis.Pass, c *model.Compute, subnet *network.Subnet) bool {
	base := p.Base()
	return base != nil && p.IsNew(c) && slices.ContainsFunc(base.Compute(), func(old *model.Compute) bool {
		there := cutOff(base.Network(), old)
		return old.Kind == c.Kind && old.Exists == value.Yes && there != nil && there.String() == subnet.String()
	})
}

// deadEnd says where a route table's way out ends. It is empty unless that is certain.
func deadEnd(net *network.Network, exit network.Exit) string {
	switch exit.Kind {
	case network.NoExit:
		return "where there is no default route"
	case network.ThroughNAT:
		if subnet := net.Stranded(exit.NAT); subnet != nil {
			return fmt.Sprintf("only as far as a NAT gateway in %s, which is not public", subnet)
		}
	}
	return ""
}

// missingEndpoints returns the endpoints that the compute needs without a way out, and that the VPC certainly lacks.
func missingEndpoints(vpc *network.VPC, c *model.Compute) []string {
	needed := []string{"ecr.api", "ecr.dkr", "s3"}
	if c.Kind != model.FargateProfile {
		needed = append(needed, "ec2")
	}
	return slices.DeleteFunc(needed, func(service string) bool { return vpc.HasEndpoint(service) != value.No })
}
