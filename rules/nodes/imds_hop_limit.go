package nodes

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var imdsHopLimit = &analysis.Rule{ID: "node-imds-hop-limit", Severity: analysis.Warning, Run: checkIMDSHopLimit}

var imdsObstacles = map[model.IMDSAccess]string{
	model.IMDSOneHop:          "has a hop limit of 1",
	model.IMDSDisabled:        "switches it off",
	model.IMDSOneHopByDefault: "has the hop limit of 1 that EKS gives Amazon Linux 2023",
	model.IMDSAbsent:          "has none",
}

func checkIMDSHopLimit(p *analysis.Pass) {
	for _, release := range p.EKS.Releases() {
		if release.Cluster == nil || !release.AsksIMDSForVPC() {
			continue
		}
		compute := p.EKS.ComputeOf(release.Target)
		certain := slices.IndexFunc(compute, func(c *model.Compute) bool { return c.Exists.And(c.Is(release.Target)) == value.Yes })
		if certain < 0 || slices.ContainsFunc(compute, func(c *model.Compute) bool { return mayReachIMDS(p, c) }) || p.EKS.MayHaveOtherNodes(release.Target) {
			continue
		}
		c, remedy := compute[certain], "set vpcId in its values"
		imds := c.IMDS()
		if imds.Access == model.IMDSOneHop || imds.Access == model.IMDSOneHopByDefault {
			remedy += ", or http_put_response_hop_limit = 2 on the nodes"
		}
		p.Report(analysis.Finding{
			Subject: release,
			IfNew:   slices.ContainsFunc(compute, func(c *model.Compute) bool { return c.IMDS().IfNew }),
			Message: fmt.Sprintf("the load balancer controller is given no VPC id and cannot ask the instance metadata service, since %s %s, so it will crash on every start; %s", c, imdsObstacles[imds.Access], remedy),
			Symptom: "failed to get VPC ID: failed to fetch VPC ID from instance metadata",
			Related: []analysis.Note{{At: firstWritten(imds.At, c.Args), Text: "pods here cannot reach the metadata service"}},
			Fix:     analysis.Safe("Tell the controller its VPC", p.EKS.PutValues(release, model.Assignment{Name: model.VPCValue, Value: release.Cluster.VPCID()})),
		})
	}
}

func mayReachIMDS(p *analysis.Pass, c *model.Compute) bool {
	imds := c.IMDS()
	return !imds.Access.Blocked() || imds.IfNew && !isCreated(p, c)
}
