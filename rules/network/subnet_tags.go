package network

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/model/network"
	"github.com/ekscheck/ekscheck/internal/value"
)

var subnetTags = &analysis.Rule{ID: "controller-subnet-tags", Severity: analysis.Warning, Run: checkSubnetTags}

const (
	publicRole   = "kubernetes.io/role/elb"
	internalRole = "kubernetes.io/role/internal-elb"
	// firstFallback is the first controller that reads route tables when no subnet is tagged.
	firstFallback = "2.13"
)

func checkSubnetTags(p *analysis.Pass) {
	for _, c := range p.EKS.Clusters() {
		controllers := slices.DeleteFunc(p.EKS.AllControllers(p.IsNew), func(r *model.Controller) bool {
			return r.Chart != model.LoadBalancerChart || r.Cluster != c || r.Exists != value.Yes
		})
		if len(controllers) == 0 && c.AutoMode.Truth() != value.Yes {
			continue
		}
		vpc := p.EKS.VPCOf(c)
		if vpc == nil || vpc.Shared() || p.EKS.MayTagByCommand() || slices.ContainsFunc(vpc.Subnets, uncertain) || p.EKS.ClassSetsSubnets(c.Target()) {
			continue
		}
		balancers := p.EKS.LoadBalancers(c.Target())
		discovering := slices.DeleteFunc(slices.Clone(balancers), func(lb model.LoadBalancer) bool { return lb.Discovers != value.Yes })
		if len(balancers) > 0 && len(discovering) == 0 {
			continue
		}
		if misplaced := misplacedPublicRole(vpc); len(misplaced) > 0 {
			reportMisplaced(p, vpc, misplaced)
			continue
		}
		for _, lb := range discovering {
			checkUntagged(p, lb, vpc, controllers)
		}
	}
}

// hasRole says whether the controller counts a role tag on the subnet.
func hasRole(s *network.Subnet, role string) value.Truth {
	return value.Any([]string{"1", ""}, s.Tags().Get(value.NewString(role)).Is)
}

func uncertain(s *network.Subnet) bool {
	return slices.Contains([]value.Truth{s.Public(), hasRole(s, publicRole), hasRole(s, internalRole)}, value.Maybe)
}

func subnetsWhere(vpc *network.VPC, keep func(*network.Subnet) bool) []*network.Subnet {
	return slices.DeleteFunc(slices.Clone(vpc.Subnets), func(s *network.Subnet) bool { return !keep(s) })
}

func withRole(vpc *network.VPC, role string) []*network.Subnet {
	return subnetsWhere(vpc, func(s *network.Subnet) bool { return hasRole(s, role) == value.Yes })
}

// misplacedPublicRole returns the subnets tagged for internet-facing load balancers, if the VPC has public subnets
// and none of them is among those.
func misplacedPublicRole(vpc *network.VPC) []*network.Subnet {
	tagged := withRole(vpc, publicRole)
	if slices.ContainsFunc(tagged, isPublic) || !slices.ContainsFunc(vpc.Subnets, isPublic) {
		return nil
	}
	return tagged
}

func reportMisplaced(p *analysis.Pass, vpc *network.VPC, misplaced []*network.Subnet) {
	var changes []edit.Change
	for _, s := range misplaced {
		changes = append(changes, s.MoveTag(publicRole, internalRole))
	}
	public := subnetsWhere(vpc, isPublic)
	for _, s := range public {
		changes = append(changes, edit.First(s.MoveTag(internalRole, publicRole), s.SetTag(publicRole, "1")))
	}
	first := misplaced[0]
	p.Report(analysis.Finding{
		Subject: model.Block(vpc.Object), Cause: "misplaced", At: first.Tags().Get(value.NewString(publicRole)),
		Message: fmt.Sprintf("%q is on %s, which is private by %s, and on no public subnet, so internet-facing load balancers will be put there and never answer; move the tag to %s", publicRole, first, first.Exit().Table, public[0]),
		Related: []analysis.Note{{At: first.Declared, Text: "these subnets are private"}, {At: public[0].Declared, Text: "these subnets are public"}},
		Fix:     analysis.Unsafe("Swap the role tags", "new load balancers go to other subnets", changes...),
	})
}

func checkUntagged(p *analysis.Pass, lb model.LoadBalancer, vpc *network.VPC, controllers []*model.Controller) {
	role, suitable := publicRole, subnetsWhere(vpc, isPublic)
	switch {
	case lb.Scheme.Is("internal") == value.Yes:
		role = internalRole
		suitable = p.EKS.Network().AllUsing(p.EKS.WorkloadSubnets(lb.Cluster), func(s *network.Subnet) bool { return !isPublic(s) })
	case lb.Scheme.Is("internet-facing") != value.Yes:
		return
	}
	if len(withRole(vpc, role)) > 0 || slices.ContainsFunc(controllers, mayFallBack) {
		return
	}
	finding := analysis.Finding{
		Subject: lb.KubeObject, Cause: role, At: lb.Scheme, Symptom: "couldn't auto-discover subnets: unable to resolve at least one subnet",
		Message: fmt.Sprintf(`%s %q asks for an %s load balancer, but no subnet of %s is tagged %q = "1", so it will get no address; tag the subnets for it`, lb.Kind, lb.Name, lb.Scheme, vpc, role),
		Related: []analysis.Note{{At: vpc.Object.Args, Text: "the VPC is declared here"}},
	}
	if len(controllers) == 0 {
		finding.Severity = analysis.Notice // It is unconfirmed whether Auto Mode has gained the fallback.
	}
	var changes []edit.Change
	for _, s := range suitable {
		changes = append(changes, s.SetTag(role, "1"))
	}
	if len(changes) > 0 {
		finding.Fix = analysis.Unsafe("Tag the subnets", "load balancers of that scheme go to those subnets", changes...)
		finding.Related = append(finding.Related, analysis.Note{At: suitable[0].Declared, Text: "these subnets suit it"})
	}
	p.Report(finding)
}

func mayFallBack(c *model.Controller) bool { return !c.Image().Below(firstFallback) }
