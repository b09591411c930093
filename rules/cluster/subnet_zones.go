package cluster

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/model/network"
	"github.com/ekscheck/ekscheck/internal/value"
)

var subnetZones = &analysis.Rule{ID: "cluster-subnet-zones", Severity: analysis.Error, Run: checkSubnetZones}

// unsupportedZones cannot hold a control plane. They are ids, since each account has its own names for them.
var unsupportedZones = []string{"use1-az3", "usw1-az2", "cac1-az3"}

const (
	oneZoneSymptom     = "Subnets specified must be in at least two different AZs"
	unsupportedSymptom = "UnsupportedAvailabilityZoneException"
)

func checkSubnetZones(p *analysis.Pass) {
	for _, c := range p.EKS.Clusters() {
		if c.OnOutpost() == value.No && !p.EKS.Emulated(c) {
			checkSingleZone(p, c)
			checkUnsupportedZone(p, c)
		}
	}
}

func checkSingleZone(p *analysis.Pass, c *model.Cluster) {
	finding := analysis.Finding{Subject: c, Cause: "one-zone", At: c.SubnetIDs, Symptom: oneZoneSymptom}
	count, counted := c.SubnetIDs.Len()
	if counted && count == 1 && isOneID(c.SubnetIDs.Elements()[0]) {
		finding.Message = fmt.Sprintf("%s has a single subnet, and EKS rejects a control plane that is not spread over two zones; add a subnet in another zone", c)
		p.Report(finding)
		return
	}
	subnets, exact := p.EKS.Network().Exactly(c.SubnetIDs)
	if !exact || len(subnets) == 0 {
		return
	}
	zone := subnets[0].Zone
	for _, s := range subnets {
		if s.Zone.IsEmpty() == value.Yes || s.Zone.Kind() == value.Error || !value.Same(s.Zone, zone) {
			return
		}
		finding.Related = append(finding.Related, analysis.Note{At: s.Zone, Text: "a subnet gets its zone here"})
	}
	finding.Message = fmt.Sprintf("all subnets of %s are in zone %q, and EKS rejects a control plane that is not spread over two zones; put one of them in another zone", c, zone)
	p.Report(finding)
}

// isOneID reports whether v is one subnet's id, and neither a list of them nor a placeholder that is to be overridden.
func isOneID(v value.Value) bool { return v.Type() == value.Text && v.HasPrefix("subnet-") != value.No }

func checkUnsupportedZone(p *analysis.Pass, c *model.Cluster) {
	unsupported := func(s *network.Subnet) bool { return value.Any(unsupportedZones, s.Zone.Is) == value.Yes }
	if subnet := p.EKS.Network().Using(c.SubnetIDs, unsupported); subnet != nil {
		p.Report(analysis.Finding{
			Subject: c, Cause: "unsupported", At: subnet.Zone, Symptom: unsupportedSymptom,
			Message: fmt.Sprintf("%s uses %s in zone %q, where EKS runs no control plane, so it will be rejected; leave that subnet out of the control plane's", c, subnet, subnet.Zone),
			Related: []analysis.Note{{At: c.SubnetIDs, Text: "the control plane uses these subnets"}},
		})
	}
	if model.DefaultSubnetsIn(c.SubnetIDs, "us-east-1") && p.IsNew(c) {
		p.Report(analysis.Finding{
			Subject: c, Cause: "default-vpc", At: c.SubnetIDs, Severity: analysis.Warning, IfNew: true, Symptom: unsupportedSymptom,
			Message: fmt.Sprintf(`%s uses every subnet of the default VPC in us-east-1, and EKS rejects the one in zone "use1-az3"; filter the lookup by zone`, c),
		})
	}
}
