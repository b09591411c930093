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
			p.Report(noResolution(c, vpc))
		}
		if vpc.DNSHostnames.Truth() == value.No {
			p.Report(noHostnames(c, vpc))
		}
	}
}

const required = "which EKS requires for nodes to register"

func noResolution(c *model.Cluster, vpc *network.VPC) analysis.Finding {
	if vpc.MayHaveOwnResolver() {
		return dnsFinding(c, vpc, "enable_dns_support", vpc.DNSSupport, required)
	}
	return dnsFinding(c, vpc, "enable_dns_support", vpc.DNSSupport, "so nodes cannot resolve the API server and will not join")
}

func noHostnames(c *model.Cluster, vpc *network.VPC) analysis.Finding {
	access, outcome := c.EndpointAccess(), required
	if access.Private.Truth().And(access.Public.Truth()) == value.Yes {
		outcome += ", and without which they are sent to the public endpoint and not the private one"
	}
	f := dnsFinding(c, vpc, "enable_dns_hostnames", vpc.DNSHostnames, outcome)
	if vpc.DNSSupport.Truth() != value.No && access.Private.Truth() != value.Yes {
		f.Severity = analysis.Notice // Reports disagree on whether a cluster with only a public endpoint fails.
	}
	return f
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
