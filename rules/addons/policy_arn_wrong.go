package addons

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
)

var policyARNWrong = &analysis.Rule{ID: "addon-policy-arn-wrong", Severity: analysis.Error, Run: checkPolicyARNs}

func checkPolicyARNs(p *analysis.Pass) {
	for _, use := range p.EKS.PolicyUses() {
		folder, name := model.SplitManagedPolicy(use.ARN)
		policy, listed := facts.Permissions().Managed[name]
		if !listed || folder == policy.Path {
			continue
		}
		p.Report(analysis.Finding{
			Subject: use.By, Cause: name, At: use.ARN,
			Message: fmt.Sprintf("policy %q does not exist, so Terraform will stop on it; the ARN of that policy ends in %q", use.ARN, "policy/"+policy.Path+name),
			Symptom: "NoSuchEntity: Policy arn:aws:iam::aws:policy/... does not exist or is not attachable",
			Fix:     analysis.Safe("Correct the policy's path", edit.ReplaceText(use.ARN, folder+name, policy.Path+name)),
		})
	}
}
