package kubernetes

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var manifestPlanTime = &analysis.Rule{ID: "k8s-manifest-plan-time", Severity: analysis.Warning, Run: checkManifestPlanTime}

func checkManifestPlanTime(p *analysis.Pass) {
	for _, manifest := range p.EKS.KubeObjects() {
		if !manifest.PlannedAgainstAPI() || manifest.OffByDefault() {
			continue
		}
		if cluster := manifest.Cluster; cluster != nil && manifest.Pointed && p.IsNew(cluster) {
			reportTooEarly(p, manifest, cluster, fmt.Sprintf("cluster %q", cluster.Name), "Failed to construct REST client")
			continue
		}
		if definers := p.EKS.DefinersOf(manifest); len(definers) > 0 && !definedAlready(p, manifest, definers) {
			reportTooEarly(p, manifest, definers[0], "the definition of "+manifest.Group(), "API did not recognize GroupVersionKind from manifest (CRD may not be installed)")
		}
	}
}

// definedAlready also goes by the objects of that kind which the base has, since a new chart may only take the
// definition over.
func definedAlready(p *analysis.Pass, manifest *model.KubeObject, definers []model.Subject) bool {
	return slices.ContainsFunc(definers, func(d model.Subject) bool { return !p.IsNew(d) }) ||
		slices.ContainsFunc(p.EKS.KubeObjects(manifest.Kind), func(o *model.KubeObject) bool {
			return o.Target == manifest.Target && o.Group() == manifest.Group() && !p.IsNew(o)
		})
}

func reportTooEarly(p *analysis.Pass, manifest *model.KubeObject, needed model.Subject, what, symptom string) {
	if needed.Declared().Exists != value.Yes {
		return
	}
	severity := analysis.Warning
	if p.Side == analysis.Alone {
		severity = analysis.Notice // Code that grew over several applies looks the same.
	}
	p.Report(analysis.Finding{
		Subject: manifest, Severity: severity, IfNew: true, Symptom: symptom,
		Message: fmt.Sprintf("%s asks the cluster for its schema during the plan, when %s does not exist yet, so the plan will fail whatever depends_on says; "+
			"use a typed resource or a small local chart, or add it in a second pull request", manifest.Object.Name(), what),
		Related: []analysis.Note{{At: needed.Declared().Args, Text: "this is created in the same apply"}},
	})
}
