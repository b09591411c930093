package network

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var duplicateClusterTag = &analysis.Rule{ID: "network-duplicate-cluster-tag", Severity: analysis.Warning, Run: checkDuplicateClusterTag}

func checkDuplicateClusterTag(p *analysis.Pass) {
	for _, g := range p.EKS.Compute() {
		template := g.Template()
		ids := template.SecurityGroupIDs()
		if len(ids) < 2 {
			continue
		}
		key := model.ClusterTag(g.ClusterName())
		tagged := taggedGroups(p.EKS, ids, key)
		if len(tagged) < 2 || p.EKS.PicksGroupByOtherTags(g.Target) || template.Pinned && !p.IsNew(g) {
			continue
		}
		finding := analysis.Finding{
			Subject: g, Fix: keepOneTag(p.EKS, tagged, key),
			Message: fmt.Sprintf("%s has both %s and %s, each tagged %q, so load balancers cannot tell which to open and will not reach its nodes; keep the tag on one", g, tagged[0].Name, tagged[1].Name, key),
			Symptom: "expected exactly one securityGroup tagged with kubernetes.io/cluster/ (or: Multiple tagged security groups found for instance)",
		}
		if template.Resource != nil {
			finding.Related = []analysis.Note{{At: template.Resource.Args, Text: "this template attaches both"}}
		}
		for _, group := range tagged {
			if tag := group.Tags.Get(key); tag.Written() {
				finding.Related = append(finding.Related, analysis.Note{At: tag, Text: "the tag is set here"})
			}
		}
		if !p.EKS.UsesLoadBalancers(g.Target) {
			finding.Severity = analysis.Notice
		}
		p.Report(finding)
	}
}

func taggedGroups(eks *model.Model, ids []value.Value, key value.Value) []*model.SecurityGroup {
	var tagged []*model.SecurityGroup
	for _, id := range ids {
		if g := eks.SecurityGroupOf(id); g != nil && g.Tags.Get(key).IsSet() == value.Yes && !slices.Contains(tagged, g) {
			tagged = append(tagged, g)
		}
	}
	return tagged
}

// keepOneTag leaves the tag on the group from which it is least natural to take it.
func keepOneTag(eks *model.Model, tagged []*model.SecurityGroup, key value.Value) *analysis.Fix {
	byMaker := slices.SortedStableFunc(slices.Values(tagged), func(a, b *model.SecurityGroup) int { return int(a.Maker) - int(b.Maker) })
	var changes []edit.Change
	for _, g := range byMaker[1:] {
		changes = append(changes, eks.DropTag(g, key))
	}
	return analysis.Unsafe("Keep the tag on one security group", "the rules for load balancers move to "+byMaker[0].Name, changes...)
}
