package network

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/model/network"
	"github.com/ekscheck/ekscheck/internal/value"
)

var vpcDNSOff = &analysis.Rule{ID: "network-vpc-dns-off", Severity: analysis.Warning, Run: checkVPCDNSOff}

func checkVPCDNSOff(p *analysis.Pass) {
	for _, c := range p.EKS.Clusters() {
		vpc := p.EKS.VPCOf(c)
		if vpc == nil || c.Exists != value.Yes || p.EKS.Emulated(c) {
			continue
		}
		if vpc.DNSSupport.Truth() == value.No {
			p.Report(dnsFinding(c, vpc, "enable_dns_support", vpc.DNSSupport, "so nodes cannot resolve the API server and will not join"))
		}
		if vpc.DNSHostnames.Truth() != value.No {
			continue
		}
		if vpc.DNSSupport.Truth() == value.No || c.EndpointAccess().Private.Truth() == value.Yes {
			p.Report(dnsFinding(c, vpc, "enable_dns_hostnames", vpc.DNSHostnames, "which EKS requires for nodes to register and for the private endpoint's name to resolve"))
			continue
		}
		finding := dnsFinding(c, vpc, "enable_dns_hostnames", vpc.DNSHostnames, "which EKS requires for nodes to register")
		finding.Severity = analysis.Notice // Reports disagree on whether a cluster with only a public endpoint fails.
		p.Report(finding)
	}
}

func dnsFinding(c *model.Cluster, vpc *network.VPC, name string, setting value.Value, outcome string) analysis.Finding {
	fix := analysis.Safe("Set "+name+" to true", model.SwitchTo(setting, true))
	if setting.Written() {
		fix.Effect = "DNS changes for everything in the VPC"
	}
	return analysis.Finding{
		Subject: model.Block(vpc.Object), Cause: name, At: setting, Symptom: joinSymptom, Fix: fix,
		Message: fmt.Sprintf("%s, the VPC of %s, is without %s, %s; set it to true", vpc, c, name, outcome),
		Related: []analysis.Note{{At: c.SubnetIDs, Text: "the cluster is in this VPC"}},
	}
}
