package identity

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
)

var trustPolicyInvalid = &analysis.Rule{
	ID: "irsa-trust-policy-invalid", Severity: analysis.Error, Run: checkTrustPolicy,
	Masks: []string{"irsa-subject-mismatch", "irsa-oidc-provider", "controller-role-not-bound"},
}

const notAuthorized = "AccessDenied: Not authorized to perform sts:AssumeRoleWithWebIdentity"

// trustFaults holds, for each fault, what is wrong with the value, and what to do.
var trustFaults = map[model.TrustFaultKind]struct{ problem, advice, title string }{
	model.KeyHasScheme:        {"tests the key %q, but IAM names an issuer's claims without https://", "drop the scheme", "Drop the scheme from the key"},
	model.KeyFromARN:          {"tests the key %q, which is built from the provider's ARN and not from its URL", "use the provider's url", "Build the key from the provider's URL"},
	model.KeyHasTwoClaims:     {"tests the key %q, which names two claims", "end the key in one claim", ""},
	model.WildcardUnderEquals: {"tests the subject %q with StringEquals, which takes wildcards literally", "use StringLike", "Use StringLike"},
	model.SubjectMalformed:    {"tests for the subject %q, but a token's subject is system:serviceaccount:NAMESPACE:NAME", "give the namespace and the name in that form", "Rewrite the subject"},
	model.SubjectUnderAud:     {"tests for the subject %q under the audience's key, :aud", "test it under :sub", "Test the subject under :sub"},
	model.AudienceUnderSub:    {"tests for the audience %q under the subject's key, :sub", "test it under :aud", "Test the audience under :aud"},
	model.AudienceExcluded:    {"requires the audience %q, but the tokens of its pods are for " + model.STSAudience, "require that one", "Require the audience of EKS"},
	model.ActionMissing:       {"allows %q to the cluster's provider, but pods call " + model.WebIdentity, "allow that action", "Allow " + model.WebIdentity},
	model.PrincipalNotARN:     {"has the federated principal %q, which is not the ARN of an OIDC provider", "use the provider's ARN", "Name the provider by its ARN"},
	model.PrincipalElsewhere:  {"trusts %q, but IAM looks for the OIDC provider only in the role's own account", "create the provider there and name that one", ""},
	model.PrincipalType:       {"lists the OIDC provider as a principal of type %q", "list it as Federated", "List the provider as Federated"},
	model.NoWebIdentity:       {"is given to a service account as %q but trusts no OIDC provider", "add a statement for the cluster's provider, or use Pod Identity", ""},
}

func checkTrustPolicy(p *analysis.Pass) {
	for _, role := range p.EKS.Roles() {
		for _, fault := range p.EKS.TrustFaults(role) {
			text := trustFaults[fault.Kind]
			severity, outcome := analysis.Error, "no pod can assume it"
			if fault.Partial {
				severity, outcome = analysis.Warning, "this part of its trust policy admits no pod"
			}
			p.Report(analysis.Finding{
				Subject: role, Cause: string(fault.Kind), At: fault.At, Severity: severity, Symptom: notAuthorized,
				Message: fmt.Sprintf("role %q %s, so %s; %s", role, fmt.Sprintf(text.problem, fault.At), outcome, text.advice),
				Fix:     analysis.Unsafe(text.title, "pods can then assume the role", p.EKS.Repair(fault)),
			})
		}
	}
}
