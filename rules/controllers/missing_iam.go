package controllers

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var missingIAM = &analysis.Rule{
	ID: "controller-missing-iam", Severity: analysis.Warning, Run: checkMissingIAM,
	// Once the role has the controller's main action, the ones that later charts need are looked for.
	Masks: []string{"controller-missing-iam"},
}

const denied = "is not authorized to perform: "

const grantEffect = "whatever uses the role gains those permissions"

func checkMissingIAM(p *analysis.Pass) {
	for _, c := range p.EKS.Controllers(p.IsNew) {
		if !knownPolicy(p.EKS, c) {
			continue
		}
		if role := p.EKS.ControllerRole(c); role != nil {
			checkRole(p, c, role)
		} else if c.Facts.Permissions.Required {
			checkNoRole(p, c)
		}
	}
	for _, c := range p.EKS.AllControllers(p.IsNew) {
		if knownPolicy(p.EKS, c) {
			checkOutgrown(p, c)
		}
	}
}

// knownPolicy leaves out the isolated partitions, whose policies differ.
func knownPolicy(m *model.Model, c *model.Controller) bool {
	return m.NeedsRole(c) && c.Region().Contains("-iso") != value.Yes
}

func declaredAt(role *model.Role) []analysis.Note {
	return []analysis.Note{{At: role.Args, Text: "the role is declared here"}}
}

func checkRole(p *analysis.Pass, c *model.Controller, role *model.Role) {
	action := c.Facts.Permissions.Action
	if p.EKS.GrantsOf(role).Allows(action) != value.No || p.EKS.MayBorrowGrants(role) {
		return
	}
	reportByAccount(p, c, analysis.Finding{
		Subject: c.Release, Cause: action, Symptom: denied + action, Related: declaredAt(role),
		Message: fmt.Sprintf("%s runs as role %q, which does not allow %s, so the controller cannot do its work; attach the controller's policy to that role", c, role, action),
		Fix:     analysis.Unsafe("Give the role the controller's permissions", grantEffect, p.EKS.Grant(c, role)),
	})
}

func checkOutgrown(p *analysis.Pass, c *model.Controller) {
	for _, gap := range p.EKS.Outgrown(c) {
		f := analysis.Finding{
			Subject: c.Release, Cause: gap.Action, At: c.Version, Symptom: denied + gap.Action,
			Message: fmt.Sprintf("%s has %s, but the policy of %s was written for a controller before %s, so its calls of %s will be denied; %s",
				c, c.VersionText(), gap.RoleText, gap.Since, gap.Action, gap.Remedy),
		}
		if gap.Minor {
			f.Severity = analysis.Notice
		}
		if gap.Role != nil {
			f.Related, f.Fix = declaredAt(gap.Role), analysis.Unsafe("Allow the role "+gap.Action, grantEffect, p.EKS.GrantLater(gap.Role, gap.LaterAction))
		}
		reportByVersion(p, c, f)
	}
}

// checkNoRole leaves a controller for which a role was made to controller-role-not-bound.
func checkNoRole(p *analysis.Pass, c *model.Controller) {
	action := c.Facts.Permissions.Action
	if c.Cluster == nil || nodeRoute(p.EKS, c).Unseen || !lacksRole(p.EKS, c) || p.EKS.Opaque(c.Target) ||
		len(p.EKS.RolesMeantFor(c)) > 0 || madeTwice(p, c) != nil || p.EKS.AssociatedElsewhere(c.Account()) {
		return
	}
	reportByAccount(p, c, analysis.Finding{
		Subject: c.Release, Cause: "no-role", Symptom: denied + action,
		Message: fmt.Sprintf("%s has no IAM role and no node role allows %s, so the controller cannot do its work; give the account %q a role with the controller's policy", c, action, c.Account()),
	})
}
