package access

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var policyInvalid = &analysis.Rule{ID: "access-policy-invalid", Severity: analysis.Error, Run: checkPolicyInvalid}

func checkPolicyInvalid(p *analysis.Pass) {
	for _, policy := range p.EKS.AccessPolicies() {
		checkPolicyARN(p, policy)
		checkScope(p, policy)
		checkHolder(p, policy)
	}
}

func checkPolicyARN(p *analysis.Pass, policy *model.AccessPolicy) {
	if !policy.NamesOtherPolicy() {
		return
	}
	p.Report(analysis.Finding{
		Subject: policy, Cause: "arn", At: policy.PolicyARN,
		Message: fmt.Sprintf("%q is not an EKS access policy, so associating it with %q will fail; use an ARN of the form arn:%s%sNAME",
			policy.PolicyARN, policy.Principal, model.PartitionOf(policy.PolicyARN), model.AccessPolicyPath),
		Symptom: "The policyArn parameter format is not valid",
		Fix:     analysis.Unsafe("Use the access policy of that name", "the policy starts to grant access", p.EKS.UseAccessPolicy(policy)),
	})
}

func checkScope(p *analysis.Pass, policy *model.AccessPolicy) {
	f := analysis.Finding{Subject: policy, Cause: "scope", At: policy.Namespaces}
	var fault string
	switch {
	case policy.Scope.Is("namespace").And(policy.Namespaces.IsEmpty()) == value.Yes:
		fault = `is limited to namespaces but names none, so the apply will fail; list them in "namespaces"`
	case !policy.Scope.Unset() && value.Any([]string{"cluster", "namespace"}, policy.Scope.Is) == value.No:
		f.At, fault = policy.Scope, fmt.Sprintf(`has the scope %q, so the apply will fail; use "cluster" or "namespace"`, policy.Scope)
	case policy.Scope.Is("cluster").And(policy.Namespaces.IsEmpty().Not()) == value.Yes:
		f.Severity, fault = analysis.Warning, `lists namespaces under the scope "cluster", where they limit nothing; use the scope "namespace", or drop them`
	default:
		return
	}
	f.Message = fmt.Sprintf("the access policy for %q %s", policy.Principal, fault)
	p.Report(f)
}

func checkHolder(p *analysis.Pass, policy *model.AccessPolicy) {
	entries := p.EKS.EntriesFor(policy.Target, policy.Principal)
	cluster := policy.Cluster
	switch {
	case len(entries) == 1 && entries[0].ForNodes() == value.Yes:
		p.Report(analysis.Finding{
			Subject: policy, Cause: "node-entry",
			Message: fmt.Sprintf("%q has an access entry of type %q, which takes no access policy, so the apply will fail; drop the association, since the type brings what nodes need", policy.Principal, entries[0].Type),
			Symptom: `This operation can only be performed on Access Entries with a type of "STANDARD"`,
			Related: []analysis.Note{{At: entries[0].Type, Text: "the type is set here"}},
		})
	case len(entries) > 0 || cluster.ModeIs(model.BothModes, model.APIOnly) != value.Yes || cluster.CreatorIsAdmin() != value.No:
	case policy.Principal.Identified() && p.IsNew(cluster) && p.EKS.HasEntry(policy.Target, policy.Principal) == value.No:
		p.Report(analysis.Finding{
			Subject: policy, Cause: "no-entry", At: policy.Principal.ARN, Severity: analysis.Warning, IfNew: true,
			Message: fmt.Sprintf("%q is given an access policy but has no access entry on %s, so the apply will fail; add the entry", policy.Principal, cluster),
			Symptom: "The specified principalArn could not be found",
		})
	}
}
