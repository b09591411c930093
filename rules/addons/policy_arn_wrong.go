package addons

import (
	"fmt"
	"path"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/facts"
)

var policyARNWrong = &analysis.Rule{ID: "addon-policy-arn-wrong", Severity: analysis.Error, Run: checkPolicyARNs}

func checkPolicyARNs(p *analysis.Pass) {
	for _, use := range p.EKS.PolicyUses() {
		_, written, isManaged := strings.Cut(use.ARN.Suffix(), ":iam::aws:policy/")
		folder, name := path.Split(written)
		policy, listed := facts.Permissions().Managed[name]
		if !isManaged || !listed || folder == policy.Path {
			continue
		}
		p.Report(analysis.Finding{
			Subject: use.By, Cause: name, At: use.ARN,
			Message: fmt.Sprintf("policy %q does not exist, so Terraform will stop on it; the ARN of that policy ends in %q", use.ARN, "policy/"+policy.Path+name),
			Symptom: "NoSuchEntity: Policy arn:aws:iam::aws:policy/... does not exist or is not attachable",
			Fix:     analysis.Safe("Correct the policy's path", edit.ReplaceText(use.ARN, written, policy.Path+name)),
		})
	}
}
