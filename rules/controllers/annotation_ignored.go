package controllers

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var annotationIgnored = &analysis.Rule{
	ID: "controller-annotation-ignored", Severity: analysis.Warning, Run: checkAnnotationIgnored,
	Masks: []string{"irsa-*", "controller-missing-iam", "controller-role-not-bound", "controller-service-account"},
}

const noCredentials = "no EC2 IMDS role found"

func checkAnnotationIgnored(p *analysis.Pass) {
	for _, c := range p.EKS.Controllers(p.IsNew) {
		if f, found := ignoredAnnotation(p.EKS, c); found {
			reportByAccount(p, c, f)
		}
	}
}

func ignoredAnnotation(m *model.Model, c *model.Controller) (analysis.Finding, bool) {
	f := analysis.Finding{Subject: c.Release, Symptom: noCredentials}
	stray, isStray := c.StrayAnnotation()
	switch role := c.RoleAnnotation(); {
	case isStray && role.IsEmpty() == value.Yes:
		f.Cause, f.At = "misplaced", stray.Role
		f.Message = fmt.Sprintf("%s has its role annotation under %s, from where it never reaches the service account, so the pods get no role; move it to %s.annotations",
			c, stray.Under, c.AccountPath())
		f.Fix = analysis.Unsafe("Move the annotation to "+c.AccountPath(), "the pods start to use that role", m.MoveAnnotation(c, stray))
	case c.CreatesAccount() == value.No && c.Values().Mentions(model.RoleAnnotation) && role.IsEmpty() != value.Yes:
		f.Cause, f.At = "account-not-created", role
		f.Message = fmt.Sprintf("%s is told not to create its service account, so the role annotation is dropped and %q has no role; annotate that account, or let the chart create one",
			c, c.Account())
	default:
		return f, false
	}
	return f, unbound(m, c)
}

// unbound reports whether the controller's account certainly has no role.
func unbound(m *model.Model, c *model.Controller) bool {
	return m.AccountInSight(c) && len(m.ControllerBindings(c)) == 0 && !m.Config.Incomplete()
}
