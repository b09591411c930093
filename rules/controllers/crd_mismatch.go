package controllers

import (
	"fmt"
	"path"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var crdMismatch = &analysis.Rule{ID: "controller-crd-mismatch", Severity: analysis.Error, Run: checkCRDMismatch}

func checkCRDMismatch(p *analysis.Pass) {
	controllers := slices.DeleteFunc(p.EKS.AllControllers(p.IsNew), func(c *model.Controller) bool {
		return len(c.Facts.Unserved) == 0 || c.Exists != value.Yes || !p.EKS.DefinesItsKinds(c)
	})
	for _, o := range p.EKS.KubeObjects() {
		if !reportUnserved(p, o, controllers) {
			checkBetaShape(p, o)
		}
	}
}

func nodeClassRef(o *model.KubeObject) value.Value {
	return o.In("spec", "template", "spec").Field("nodeClassRef")
}

// reportUnserved reports the object if a controller on its cluster lacks its API version, and says whether it did.
func reportUnserved(p *analysis.Pass, o *model.KubeObject, controllers []*model.Controller) bool {
	for _, c := range controllers {
		api, unserved := c.Unserved(o)
		// Auto Mode serves its own pools.
		if !unserved || o.Target != c.Target || nodeClassRef(o).Get("group").Is("eks.amazonaws.com") == value.Yes {
			continue
		}
		f := analysis.Finding{
			Subject: o, Cause: "unserved", At: o.APIVersion,
			Message: fmt.Sprintf("%s %q is written for %s, which %s of %s does not serve, so it cannot be applied or used; write it for an API version of that chart",
				o.Kind, o.Name, o.APIVersion, c.VersionText(), c),
			Symptom: "isn't valid for cluster, check the APIVersion and Kind fields are valid",
			Related: []analysis.Note{{At: c.Args, Text: "the chart is installed here"}, {At: c.Version, Text: "this chooses its version"}},
		}
		if written, _ := o.APIVersion.Text(); api.Successor != "" {
			successor := path.Join(path.Dir(written), api.Successor)
			f.Fix = analysis.Unsafe("Use "+successor, "Terraform replaces the object, and with it what the object owns", edit.SetString(o.APIVersion, successor))
		}
		reportByVersion(p, c, f)
		return true
	}
	return false
}

// checkBetaShape finds Karpenter objects of which only the API version was brought up to v1.
func checkBetaShape(p *analysis.Pass, o *model.KubeObject) {
	missing := func(parent value.Value, name, field, symptom string) {
		if parent.Kind() == value.Map && parent.Get(field).Unset() {
			p.Report(analysis.Finding{
				Subject: o, Cause: field, At: parent, Symptom: symptom + "." + field + ": Required value",
				Message: fmt.Sprintf("%s %q has no %s in its %s, which %s requires, so the API server will reject it; add it", o.Kind, o.Name, field, name, o.APIVersion),
			})
		}
	}
	switch {
	case o.Kind == "EC2NodeClass" && o.APIVersion.Is("karpenter.k8s.aws/v1") == value.Yes:
		missing(o.Field("spec"), "spec", "amiSelectorTerms", "spec")
	case o.Kind == "NodePool" && o.APIVersion.Is("karpenter.sh/v1") == value.Yes:
		missing(nodeClassRef(o), "nodeClassRef", "group", "spec.template.spec.nodeClassRef")
		missing(nodeClassRef(o), "nodeClassRef", "kind", "spec.template.spec.nodeClassRef")
		checkConsolidation(p, o)
	}
}

func checkConsolidation(p *analysis.Pass, pool *model.KubeObject) {
	const field, renamed = "consolidationPolicy", "WhenEmptyOrUnderutilized"
	disruption := pool.In("spec").Field("disruption")
	policy := disruption.Get(field)
	if policy.Is("WhenUnderutilized") != value.Yes {
		return
	}
	changes := []edit.Change{edit.SetString(policy, renamed)}
	// The beta API forbade a delay with this policy, and v1 requires one.
	if disruption.Get("consolidateAfter").Unset() {
		changes = append(changes, model.AddFieldBefore(disruption, field, "consolidateAfter", "0s"))
	}
	p.Report(analysis.Finding{
		Subject: pool, Cause: field, At: policy,
		Message: fmt.Sprintf("NodePool %q has the %s %q, which %s no longer has, so the API server will reject it; write %s", pool.Name, field, policy, pool.APIVersion, renamed),
		Symptom: `spec.disruption.consolidationPolicy: Unsupported value: "WhenUnderutilized"`,
		Fix:     analysis.Unsafe("Use "+renamed, "Karpenter starts to replace underused nodes", changes...),
	})
}
