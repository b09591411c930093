package controllers

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var roleNotBound = &analysis.Rule{
	ID: "controller-role-not-bound", Severity: analysis.Warning, Run: checkRoleNotBound,
	Masks: []string{"controller-missing-iam", "pod-identity-*", "irsa-oidc-provider"},
}

func checkRoleNotBound(p *analysis.Pass) {
	for _, c := range p.EKS.Controllers(p.IsNew) {
		if role := p.EKS.RoleOf(c.RoleAnnotation()); role != nil {
			checkGeneratedName(p, c, role)
		} else if lacksRole(p.EKS, c) {
			checkMeantRoles(p, c)
		}
	}
}

// checkGeneratedName leaves an account that the values name to irsa-subject-mismatch.
func checkGeneratedName(p *analysis.Pass, c *model.Controller, role *model.Role) {
	m, account := p.EKS, c.Account()
	if c.CreatesAccount().And(c.AccountValue("name").IsEmpty()).And(role.Exists) != value.Yes || m.ClassifyRoleARN(c.RoleAnnotation()) != model.RoleARNOrUnknown {
		return
	}
	rejecting := role.Rejecting(account)
	if len(rejecting) == 0 || m.Associated(c.Target, account) != value.No || len(m.TrustFaults(role)) > 0 {
		return
	}
	fix := analysis.Unsafe("Trust the account too", "its pods get the role's permissions", m.AlsoTrust(role, account))
	if name, change := m.NameAccountAsTrusted(c, rejecting); change.Possible() {
		fix = analysis.Unsafe(fmt.Sprintf("Name the account %q", name), "the pods move to that account and get the role's permissions", change)
	}
	reportByAccount(p, c, analysis.Finding{
		Subject: c.Release, Cause: "generated-name", At: c.RoleAnnotation(), Severity: analysis.Error, Fix: fix,
		Message: fmt.Sprintf("%s runs as the account %q, but role %q trusts only %s, so the pods cannot assume it; set %s.name, or have the role trust that account",
			c, account, role, value.NewList(rejecting[0].Values()...), c.AccountPath()),
		Symptom: "Not authorized to perform sts:AssumeRoleWithWebIdentity",
		Related: []analysis.Note{{At: role.Args, Text: "the role is declared here"}},
	})
}

// lacksRole reports whether a controller needs a role and has none, other than by an annotation that went astray.
func lacksRole(m *model.Model, c *model.Controller) bool {
	astray := c.Values().Mentions("role-arn", "role_arn", "eks.amazonaws.com/role")
	if astray || !m.NeedsRole(c) || !c.Account().Subject().Known() || !unbound(m, c) {
		return false
	}
	return !nodeRoute(m, c).MayWork
}

// nodeRoute leaves hop limits to node-imds-hop-limit.
func nodeRoute(m *model.Model, c *model.Controller) model.NodeRoute {
	return m.NodeRouteFor(c.Target, c.Facts.Permissions.Action, false)
}

func checkMeantRoles(p *analysis.Pass, c *model.Controller) {
	for _, role := range p.EKS.RolesMeantFor(c) {
		associations := p.EKS.AssociationsOf(role)
		if p.EKS.HandedOn(role) || slices.ContainsFunc(associations, func(a *model.Association) bool { return mayServeAnother(p.EKS, c, a) }) {
			continue
		}
		f := analysis.Finding{Subject: c.Release, Symptom: noCredentials, Related: []analysis.Note{{At: role.Args, Text: "the role is declared here"}}}
		const effect = "the pods get the role's permissions"
		if len(associations) == 0 {
			f.Cause = "idle-role"
			f.Message = fmt.Sprintf("%s runs as the account %q, to which nothing gives role %q, so its calls to AWS will fail; add the role annotation or a Pod Identity association", c, c.Account(), role)
			f.Fix = analysis.Unsafe("Give the account the role", effect, p.EKS.Bind(c, role))
		} else {
			f.Cause = "associated-elsewhere"
			f.Message = fmt.Sprintf("%s runs as the account %q, but role %q is associated with %q, so its calls to AWS will fail; make the two agree", c, c.Account(), role, associations[0].Account)
			f.Related = []analysis.Note{{At: differing(associations[0], c), Text: "the association is made here"}}
			if len(associations) == 1 {
				f.Fix = analysis.Unsafe("Associate the role with the release's account", effect, p.EKS.Reassign(associations[0], c))
			}
		}
		reportByAccount(p, c, f)
		return
	}
}

func mayServeAnother(m *model.Model, c *model.Controller, a *model.Association) bool {
	return a.Exists != value.Yes || a.Is(c.Target) == value.No || !a.Account.Subject().Known() ||
		len(m.RunningAs(c.Target, a.Account)) > 0 || m.OthersMayMake(c, a.Account)
}

// differing returns the part of an association's account that is not the controller's, where that is written.
func differing(a *model.Association, c *model.Controller) value.Value {
	part := a.Account.Name
	if value.Equal(a.Account.Namespace, c.Account().Namespace) == value.No {
		part = a.Account.Namespace
	}
	if !part.Written() {
		return a.Args
	}
	return part
}
