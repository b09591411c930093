package access

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var awsAuthARN = &analysis.Rule{ID: "aws-auth-arn", Severity: analysis.Error, Run: checkAWSAuthARN, Masks: []string{"aws-auth-node-role"}}

// unmatchable holds the forms that a caller's ARN never has once the authenticator has reduced it.
var unmatchable = []model.ARNForm{model.RoleWithPath, model.ServiceLinkedRole, model.ProfileARN, model.Session, model.BareName}

func checkAWSAuthARN(p *analysis.Pass) {
	for _, auth := range p.EKS.AWSAuths() {
		if auth.Cluster.ModeIs(model.APIOnly) == value.Yes {
			continue // access-auth-mode reports that none of it is read.
		}
		for _, arn := range auth.RoleARNs() {
			if principal := p.EKS.PrincipalOf(arn); slices.Contains(unmatchable, principal.Form()) {
				reportUnmatchable(p, auth, principal)
			}
		}
		// A user keeps its path. A role does not, in whichever list it stands.
		for _, arn := range auth.UserARNs() {
			if principal := p.EKS.PrincipalOf(arn); principal.Form() == model.RoleWithPath {
				reportUnmatchable(p, auth, principal)
			}
		}
	}
}

func reportUnmatchable(p *analysis.Pass, auth *model.AWSAuth, principal model.Principal) {
	mappedWell := slices.ContainsFunc(p.EKS.Mapped(auth), func(other model.Principal) bool {
		return !slices.Contains(unmatchable, other.Form()) && other.Resembles(principal)
	})
	if mappedWell || p.EKS.LikelyHasEntry(auth.Target, principal) {
		return
	}
	p.Report(analysis.Finding{
		Subject: auth, Cause: "arn:" + principal.Written(), At: principal.ARN,
		Message: fmt.Sprintf("aws-auth maps %q, which is %s; callers are compared as arn:%s:iam::ACCOUNT:role/NAME, so it never matches and the role is refused; write it in that form",
			principal.Written(), principal.Form(), model.PartitionOf(principal.ARN)),
		Symptom: unauthorized,
		Fix:     analysis.Unsafe("Write the role's ARN, with no path", grantsAccess, p.EKS.AsMappedRole(principal, auth.Object.Module)),
	})
}
