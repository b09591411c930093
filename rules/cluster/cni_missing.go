package cluster

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var cniMissing = &analysis.Rule{ID: "cluster-cni-missing", Severity: analysis.Warning, Masks: []string{"addon-*", "node-role-missing-policy"}, Run: checkCNIMissing}

const cniSymptom = "NodeCreationFailure: Unhealthy nodes in the kubernetes cluster (cni plugin not initialized)"

func checkCNIMissing(p *analysis.Pass) {
	for _, c := range p.EKS.Clusters() {
		if c.DefaultAddons().Truth() != value.No || c.AutoMode.Truth() != value.No {
			continue
		}
		groups := startingGroups(p.EKS, c)
		if len(groups) == 0 || bringsOwnCNI(p.EKS, c) || p.EKS.Emulated(c) {
			continue
		}
		if p.EKS.Installs(c.Target(), "vpc-cni") == value.No {
			checkAbsentCNI(p, c, groups[0])
		} else {
			checkLateCNI(p, c, groups)
		}
	}
}

// startingGroups returns the managed groups whose creation waits for healthy nodes.
func startingGroups(eks *model.Model, c *model.Cluster) []*model.Compute {
	return slices.DeleteFunc(eks.ManagedGroups(), func(g *model.Compute) bool {
		desired, _ := g.Sizes().Desired.Int()
		return g.Cluster != c || g.Exists != value.Yes || desired == 0
	})
}

func bringsOwnCNI(eks *model.Model, c *model.Cluster) bool {
	awaitsCilium := func(g *model.Compute) bool {
		return slices.ContainsFunc(g.Taints(), func(t model.Taint) bool { return t.Key.Contains("cilium.io") != value.No })
	}
	return eks.MayRunOtherCNI(c.Target()) || eks.Installs(c.Target(), "aws-vpc-cni") != value.No ||
		slices.ContainsFunc(eks.ComputeOf(c.Target()), awaitsCilium)
}

func checkAbsentCNI(p *analysis.Pass, c *model.Cluster, group *model.Compute) {
	// Argo CD and Flux cannot bring the CNI, since their own pods need it.
	if slices.ContainsFunc(p.EKS.Installers(c.Target()), func(i model.Installer) bool { return !i.GitOps }) || !p.IsNew(c) {
		return
	}
	p.Report(analysis.Finding{
		Subject: c, Cause: "absent", At: c.DefaultAddons(), IfNew: true, Symptom: cniSymptom,
		Message: fmt.Sprintf(`%s is created without EKS's default add-ons and nothing installs a CNI, so the nodes of %s will never be ready; add the "vpc-cni" add-on ahead of them`, c, group),
		Related: []analysis.Note{{At: group.Args, Text: "these nodes need a CNI"}},
		Fix:     analysis.Unsafe("Install the default add-ons", "the cluster uses the Amazon VPC CNI", p.EKS.InstallDefaultAddons(c, group)),
	})
}

func checkLateCNI(p *analysis.Pass, c *model.Cluster, groups []*model.Compute) {
	var late *model.Addon
	for _, addon := range p.EKS.Addons() {
		if addon.Is(c.Target()).And(addon.Name.Is("vpc-cni")) == value.No {
			continue
		}
		if addon.Cluster != c || addon.Name.Is("vpc-cni") != value.Yes || !waitsForNodes(p.EKS, addon, groups) {
			return
		}
		late = addon
	}
	if late == nil || !p.IsNew(c) {
		return
	}
	p.Report(analysis.Finding{
		Subject: late, Cause: "late", IfNew: true, Symptom: cniSymptom,
		Message: fmt.Sprintf(`the "vpc-cni" add-on waits for %s, whose nodes are not ready without it, and %s gets no default add-ons, so the apply will time out; create the add-on before the nodes`, groups[0], c),
		Related: []analysis.Note{{At: groups[0].Args, Text: "these nodes need a CNI"}, {At: c.Args, Text: "this cluster gets no default add-ons"}},
		Fix:     analysis.Safe("Create the CNI add-on before the nodes", p.EKS.CreateBefore(late, groups)),
	})
}

func waitsForNodes(eks *model.Model, addon *model.Addon, groups []*model.Compute) bool {
	awaited := slices.DeleteFunc(slices.Clone(groups), func(g *model.Compute) bool { return !eks.WaitsFor(addon, g) })
	return len(awaited) == len(groups) || len(awaited) > 0 && addon.EntryOf(addon.Cluster)
}
