package addons

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var beforeCompute = &analysis.Rule{ID: "addon-before-compute", Severity: analysis.Error, Run: checkBeforeCompute}

func checkBeforeCompute(p *analysis.Pass) {
	for _, addon := range p.EKS.Addons() {
		name, _ := addon.Name.Text()
		if !facts.Addons()[name].NeedsNodes || addon.Cluster == nil || addon.BeforeCompute.Truth() == value.Maybe ||
			addon.Cluster.AutoMode.Truth() != value.No || addon.Cluster.TakesHybridNodes() != value.No || p.EKS.Config.Incomplete() {
			continue
		}
		if f, found := orderFault(p.EKS, addon); found && p.IsNew(addon.Cluster) {
			f.Subject, f.IfNew = addon, true
			f.Symptom = "timeout while waiting for state to become 'ACTIVE' (last state: 'DEGRADED'"
			p.Report(f)
		}
	}
}

func orderFault(m *model.Model, addon *model.Addon) (analysis.Finding, bool) {
	compute := m.ComputeOf(addon.Target)
	uncertainOrFirst := func(c *model.Compute) bool {
		return c.Exists != value.Yes || c.Target != addon.Target || m.WaitsFor(addon, c)
	}
	if slices.ContainsFunc(compute, uncertainOrFirst) {
		return analysis.Finding{}, false
	}
	possible := m.PossibleCompute(addon.Target)
	if len(compute) == 0 {
		return noCompute(addon), len(possible) == 0 && !m.HasInstances() && !m.Opaque(addon.Target)
	}
	if slices.ContainsFunc(possible, func(other model.Subject) bool { return m.WaitsFor(addon, other) }) {
		return analysis.Finding{}, false
	}
	if free := slices.IndexFunc(compute, func(c *model.Compute) bool { return !m.WaitsFor(c, addon) }); free >= 0 {
		return unordered(m, addon, compute[free]), true
	}
	return deadlock(addon, compute[0]), !slices.ContainsFunc(possible, func(other model.Subject) bool { return !m.WaitsFor(other, addon) })
}

func deadlock(addon *model.Addon, compute *model.Compute) analysis.Finding {
	return analysis.Finding{
		Cause: "deadlock", At: addon.Name,
		Message: fmt.Sprintf("add-on %q is not active until its pods run, but all the cluster's compute waits for it, so the first apply will time out; let %s %q wait only for add-ons that need no node", addon.Name, compute.Kind, compute.Name),
		Related: []analysis.Note{{At: compute.Args, Text: "this waits for the add-on"}},
	}
}

func noCompute(addon *model.Addon) analysis.Finding {
	return analysis.Finding{
		Cause: "no-compute", At: addon.Name, Severity: analysis.Warning,
		Message: fmt.Sprintf("add-on %q is not active until its pods run, but cluster %q is created with no node group or Fargate profile, so the first apply will time out; add one, or install the add-on where the nodes are declared", addon.Name, addon.Cluster.Name),
	}
}

func unordered(m *model.Model, addon *model.Addon, compute *model.Compute) analysis.Finding {
	f := analysis.Finding{
		Cause: "unordered", At: addon.Name, Severity: analysis.Notice,
		Message: fmt.Sprintf("add-on %q does not wait for %s %q, so it is DEGRADED until that is ready, and the first apply fails if this takes over 20 minutes; create the add-on after it", addon.Name, compute.Kind, compute.Name),
		Related: []analysis.Note{{At: compute.Args, Text: "its pods need this"}},
		Fix:     analysis.Safe("Create the add-on after the "+compute.Kind.String(), m.AwaitCompute(addon, compute)),
	}
	if addon.BeforeCompute.Truth() == value.Yes {
		f.At = addon.BeforeCompute
	}
	return f
}
