package identity

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

var subjectMismatch = &analysis.Rule{ID: "irsa-subject-mismatch", Severity: analysis.Error, Run: checkSubjectMismatch}

func checkSubjectMismatch(p *analysis.Pass) {
	if len(p.EKS.IRSAUses()) == 0 {
		return
	}
	for _, role := range p.EKS.Roles() {
		for _, use := range p.EKS.UsesOf(role) {
			rejecting := role.Rejecting(use.Account)
			if len(rejecting) == 0 || p.EKS.Associated(use.Target, use.Account) != value.No || len(p.EKS.TrustFaults(role)) > 0 {
				continue
			}
			severity := analysis.Error
			if leftOver(p, role, use) {
				severity = analysis.Notice
			}
			p.Report(analysis.Finding{
				Subject: use.By, Cause: use.Account.String(), At: subjects(rejecting[0]), Severity: severity, Symptom: notAuthorized,
				Message: fmt.Sprintf("role %q is given to %q but trusts only %s, so the pods of that account cannot assume it; make the two agree",
					role, use.Account.Subject(), value.NewList(rejecting[0].Values()...)),
				Related: []analysis.Note{{At: use.RoleARN, Text: "the role is given here"}, {At: role.Args, Text: "the role is declared here"}},
				Fix:     analysis.Unsafe("Trust the account too", "its pods get the role's permissions", p.EKS.AlsoTrust(role, use.Account)),
			})
		}
	}
}

// leftOver reports whether the account looks forgotten: the role serves another, and nothing runs as this one.
func leftOver(p *analysis.Pass, role *model.Role, use model.IRSAUse) bool {
	_, isObject := use.By.(*model.KubeObject)
	servesAnother := slices.ContainsFunc(p.EKS.UsesOf(role), func(other model.IRSAUse) bool { return role.Accepts(other.Account) == value.Yes })
	return isObject && servesAnother && !p.EKS.AccountInUse(use.Target, use.Account) && (p.Side != analysis.Head || !p.IsNew(use.By))
}

// subjects returns what to point at in a condition. A lone subject leads on to the values that it is built from.
func subjects(c policy.Condition) value.Value {
	if all := c.Written.Elements(); len(all) == 1 && all[0].Written() {
		return all[0]
	}
	return c.Written
}
