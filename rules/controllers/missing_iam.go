package controllers

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var missingIAM = &analysis.Rule{
	ID: "controller-missing-iam", Severity: analysis.Warning, Run: checkMissingIAM,
	// Once the role has the controller's main action, the ones that later charts need are looked for.
	Masks: []string{"controller-missing-iam"},
}

const denied = "is not authorized to perform: "

func checkMissingIAM(p *analysis.Pass) {
	for _, c := range p.EKS.AllControllers(p.IsNew) {
		// The policies of isolated partitions differ.
		if !p.EKS.NeedsRole(c) || c.Region().Contains("-iso") == value.Yes {
			continue
		}
		if c.InModule() {
			checkModuleRole(p, c)
		} else if role := p.EKS.ControllerRole(c); role != nil {
			checkRole(p, c, role)
		} else if c.Facts.Permissions.Required {
			checkNoRole(p, c)
		}
	}
}

func checkRole(p *analysis.Pass, c *model.Controller, role *model.Role) {
	grants, action := p.EKS.GrantsOf(role), c.Facts.Permissions.Action
	const effect = "whatever uses the role gains those permissions"
	declared := []analysis.Note{{At: role.Args, Text: "the role is declared here"}}
	if grants.Allows(action) == value.No && !p.EKS.MayBorrowGrants(role) {
		reportByAccount(p, c, analysis.Finding{
			Subject: c.Release, Cause: action, Symptom: denied + action, Related: declared,
			Message: fmt.Sprintf("%s runs as role %q, which does not allow %s, so the controller cannot do its work; attach the controller's policy to that role", c, role, action),
			Fix:     analysis.Unsafe("Give the role the controller's permissions", effect, p.EKS.Grant(c, role)),
		})
		return
	}
	for _, later := range c.Facts.Permissions.Later {
		if c.Image().AtLeast(later.Since) && p.EKS.Lacks(role, later) && !p.EKS.MayBorrowGrants(role) {
			f := outgrown(c, later, fmt.Sprintf("role %q", role), role.Call)
			f.Related, f.Fix = declared, analysis.Unsafe("Allow the role "+later.Action, effect, p.EKS.GrantLater(role, later))
			reportByVersion(p, c, f)
		}
	}
}

func checkModuleRole(p *analysis.Pass, c *model.Controller) {
	for _, later := range c.Facts.Permissions.Later {
		if c.Image().AtLeast(later.Since) && c.OwnRoleLacks(later) {
			reportByVersion(p, c, outgrown(c, later, "the role that "+c.Object.Address()+" makes", c.Call))
		}
	}
}

// outgrown is the finding for a role that is older than its controller. The call that makes the role may be nil.
func outgrown(c *model.Controller, later facts.LaterAction, role string, call *model.Call) analysis.Finding {
	f := analysis.Finding{
		Subject: c.Release, Cause: later.Action, At: c.Version, Symptom: denied + later.Action,
		Message: fmt.Sprintf("%s has %s, but the policy of %s was written for a controller before %s, so its calls of %s will be denied; %s",
			c, c.VersionText(), role, later.Since, later.Action, model.LaterRemedy(call, later)),
	}
	if later.Minor {
		f.Severity = analysis.Notice
	}
	return f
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
