package network

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/model/network"
	"github.com/ekscheck/ekscheck/internal/value"
)

var discoveryNoMatch = &analysis.Rule{ID: "karpenter-discovery-no-match", Severity: analysis.Warning, Run: checkDiscoveryNoMatch}

// selection is what one selector of a node class chooses from.
type selection struct {
	field, noun, symptom string
	candidates           []network.Tags
	// usual is the map of tags through which Karpenter is normally pointed at them, and place names it.
	usual value.Value
	place string
	// module is where that map is written.
	module *eval.Module
}

func checkDiscoveryNoMatch(p *analysis.Pass) {
	for _, class := range p.EKS.KubeObjects("EC2NodeClass") {
		if class.Cluster == nil {
			continue
		}
		vpc := p.EKS.VPCOf(class.Cluster)
		if vpc == nil || vpc.Shared() || p.EKS.MayTagByCommand() {
			continue
		}
		checkSelector(p, class, subnetSelection(p.EKS, vpc))
		if !vpc.HasTenants() {
			checkSelector(p, class, groupSelection(p.EKS, class.Cluster))
		}
	}
}

func subnetSelection(eks *model.Model, vpc *network.VPC) selection {
	s := selection{
		field: "subnetSelectorTerms", noun: "subnet", symptom: "SubnetSelector did not match any Subnets",
		usual: vpc.PrivateSubnetTags(), place: "the private subnets", module: vpc.Object.Module,
	}
	for _, subnet := range eks.Network().Subnets {
		s.candidates = append(s.candidates, subnet.Tags())
	}
	return s
}

func groupSelection(eks *model.Model, c *model.Cluster) selection {
	s := selection{field: "securityGroupSelectorTerms", noun: "security group", symptom: "SecurityGroupSelector did not match any SecurityGroups"}
	for _, group := range eks.SecurityGroups() {
		s.candidates = append(s.candidates, group.Tags)
	}
	if nodes := eks.NodeSecurityGroup(c); nodes != nil {
		s.usual, s.place, s.module = nodes.OwnTags, "the node security group", nodes.Object.Module
	}
	return s
}

func checkSelector(p *analysis.Pass, class *model.KubeObject, s selection) {
	terms := class.In("spec").Each(s.field)
	mayMatch := func(term model.Fields) bool {
		filter := term.Field("tags")
		return len(term.Body.Keys()) != 1 || filter.Kind() != value.Map ||
			value.Any(s.candidates, func(tags network.Tags) value.Truth { return tags.Match(filter) }) != value.No
	}
	if len(terms) == 0 || len(s.candidates) == 0 || slices.ContainsFunc(terms, mayMatch) {
		return
	}
	filter := terms[0].Field("tags")
	finding := analysis.Finding{
		Subject: class, Cause: s.field, At: filter, Symptom: s.symptom, Fix: addDiscoveryTags(class.Cluster, filter, s),
		Message: fmt.Sprintf("node class %q looks for a %s tagged %s, and there is none, so Karpenter will launch no nodes; add the tag or correct the selector", class.Name, s.noun, describeTags(filter)),
		Related: []analysis.Note{{At: class.Args, Text: "the node class is declared here"}},
	}
	if s.usual.Site() != nil {
		finding.Related = append(finding.Related, analysis.Note{At: s.usual, Text: "the tags of " + s.place + " belong here"})
	}
	p.Report(finding)
}

func describeTags(filter value.Value) string {
	var pairs []string
	for _, e := range filter.Entries() {
		pairs = append(pairs, fmt.Sprintf("%q = %q", e.Key, e.Value))
	}
	return strings.Join(pairs, " and ")
}

// addDiscoveryTags offers nothing where a key is in use with another value: either side may be the wrong one.
func addDiscoveryTags(c *model.Cluster, filter value.Value, s selection) *analysis.Fix {
	var changes []edit.Change
	for _, e := range filter.Entries() {
		inUse := slices.ContainsFunc(s.candidates, func(tags network.Tags) bool { return !tags.Get(e.Key).Unset() })
		if inUse || network.HasWildcard(e.Value) {
			return nil
		}
		changes = append(changes, c.AddTag(s.module, s.usual, e))
	}
	return analysis.Unsafe("Tag "+s.place, "Karpenter launches nodes with "+s.place, changes...)
}
