package controllers

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var serviceAccount = &analysis.Rule{
	ID: "controller-service-account", Severity: analysis.Error, Run: checkServiceAccount,
	Masks: []string{"irsa-*", "controller-missing-iam", "controller-role-not-bound"},
}

func checkServiceAccount(p *analysis.Pass) {
	for _, c := range p.EKS.Controllers(p.IsNew) {
		if neverMade(p, c) {
			reportNeverMade(p, c)
		} else if twin := madeTwice(p, c); twin != nil {
			reportMadeTwice(p, c, twin)
		}
	}
}

func neverMade(p *analysis.Pass, c *model.Controller) bool {
	name := c.AccountValue("name")
	return c.CreatesAccount() == value.No && name.Known() && name.IsEmpty() == value.No && c.Cluster != nil &&
		!p.EKS.OthersMayMake(c, c.Account()) && !p.EKS.Opaque(c.Target) && p.IsNew(c.Cluster)
}

func reportNeverMade(p *analysis.Pass, c *model.Controller) {
	account := c.Account()
	f := analysis.Finding{
		Subject: c.Release, Cause: "never-made", At: c.AccountValue("name"), Severity: analysis.Warning, IfNew: true,
		Message: fmt.Sprintf("%s expects the service account %q, which nothing creates, so no pod will start; create it, or set %s.create to true", c, account, c.AccountPath()),
		Symptom: "error looking up service account ... not found",
	}
	accounts := p.EKS.KubeObjects("ServiceAccount")
	if i := slices.IndexFunc(accounts, func(o *model.KubeObject) bool { return !o.Patch && value.Same(o.Name, account.Name) }); i >= 0 {
		f.Related = []analysis.Note{{At: accounts[i].Args, Text: fmt.Sprintf("an account of that name is made in the namespace %q", accounts[i].Namespace)}}
	} else {
		create := model.Assignment{Name: c.AccountPath() + ".create", Value: value.NewBool(true)}
		f.Fix = analysis.Unsafe("Let the chart create the account", "Helm creates and owns the account", p.EKS.PutValues(c.Release, create))
	}
	p.Report(f)
}

// madeTwice returns the object that takes the name of the account which the chart makes, or nil.
func madeTwice(p *analysis.Pass, c *model.Controller) *model.KubeObject {
	if c.CreatesAccount() != value.Yes {
		return nil
	}
	twin := p.EKS.AccountObject(c)
	if twin == nil || c.Adopts(twin) != value.No || !p.IsNew(c.Release) && !p.IsNew(twin) && !leftAccountToOthers(p, c) {
		return nil
	}
	return twin
}

// leftAccountToOthers reports whether the release made no account in the base.
func leftAccountToOthers(p *analysis.Pass, c *model.Controller) bool {
	base := p.Base()
	return base != nil && slices.ContainsFunc(base.Controllers(func(model.Subject) bool { return false }), func(before *model.Controller) bool {
		return before.Address == c.Address && before.CreatesAccount() == value.No
	})
}

func reportMadeTwice(p *analysis.Pass, c *model.Controller, twin *model.KubeObject) {
	assignments := []model.Assignment{{Name: c.AccountPath() + ".create", Value: value.NewBool(false)}}
	if c.AccountValue("name").IsEmpty() == value.Yes {
		assignments = append(assignments, model.Assignment{Name: c.AccountPath() + ".name", Value: c.Account().Name})
	}
	reportByAccount(p, c, analysis.Finding{
		Subject: c.Release, Cause: "made-twice", At: c.AccountValue("create"), IfNew: true,
		Message: fmt.Sprintf("%s creates the service account %q, and so does %s, so whichever comes second will fail; set %s.create to false",
			c, c.Account(), twin.Address, c.AccountPath()),
		Symptom: "exists and cannot be imported into the current release",
		Related: []analysis.Note{{At: twin.Args, Text: "the same account is made here"}},
		Fix:     analysis.Unsafe("Have the chart use the existing account", "the chart's settings for the account no longer apply", p.EKS.PutValues(c.Release, assignments...)),
	})
}
