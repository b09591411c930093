package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// WebIdentity is the action by which a service account assumes a role under IRSA.
const WebIdentity = "sts:AssumeRoleWithWebIdentity"

// PodIdentityService is the principal that assumes a role under Pod Identity.
const PodIdentityService = "pods.eks.amazonaws.com"

// iamTrust gives the trust policy that each role submodule of the iam module writes.
var iamTrust = map[string]func(*Call) policy.Document{
	"modules/iam-role-for-service-accounts-eks": serviceAccountsTrust,
	"modules/iam-role-for-service-accounts":     serviceAccountsTrust,
	"modules/iam-eks-role":                      clusterAccountsTrust,
	"modules/iam-assumable-role-with-oidc":      issuerTrust,
	"modules/iam-assumable-role":                assumableTrust,
	"modules/iam-role":                          generalTrust,
}

var (
	federated    = value.NewString("Federated")
	stringEquals = value.NewString("StringEquals")
	stringLike   = value.NewString("StringLike")
)

func serviceTrust(source value.Value, service string, actions ...string) policy.Document {
	principal := policy.Principal{Type: value.NewString("Service"), IDs: value.NewString(service)}
	return policy.Document{Statements: []policy.Statement{policy.Allow(source, principal, actions...)}}
}

// accountsStatement trusts accounts that are listed as namespace:name.
func accountsStatement(source, providerARN, operator, accounts value.Value) policy.Statement {
	s := policy.Allow(source, policy.Principal{Type: federated, IDs: providerARN}, WebIdentity)
	host := value.Computed("issuer of", providerARN).WithShape(value.Shape{NotNull: true, NotEmpty: true, Without: ":"})
	s.Conditions = []policy.Condition{{Operator: operator, Key: claim(host, "sub"), Written: accounts, Prefix: SubjectPrefix}}
	return s
}

func claim(host value.Value, name string) value.Value {
	return value.Concat(host, value.NewString(":"+name))
}

func conditionTest(call *Call) value.Value {
	return call.Input("trust_condition_test", "assume_role_condition_test", "irsa_assume_role_condition_test").Or(stringEquals)
}

func serviceAccountsTrust(call *Call) policy.Document {
	var d policy.Document
	for _, provider := range call.Args.Get("oidc_providers").Elements() {
		d.Statements = append(d.Statements, accountsStatement(provider, provider.Get("provider_arn"), conditionTest(call), provider.Get("namespace_service_accounts")))
	}
	return d
}

func clusterAccountsTrust(call *Call) policy.Document {
	var d policy.Document
	for _, cluster := range call.Args.Get("cluster_service_accounts").Entries() {
		d.Statements = append(d.Statements, accountsStatement(cluster.Value, value.Computed("provider of", cluster.Key), conditionTest(call), cluster.Value))
	}
	return d
}

func blueprintsAddonTrust(call *Call) policy.Document {
	d := policy.FromBlocks(call.Args.Get("trust_policy_statements"))
	for _, provider := range call.Args.Get("oidc_providers").Elements() {
		namespace := provider.Get("namespace").Or(call.Input("namespace"), defaultNamespace)
		account := value.Concat(namespace, value.NewString(":"), provider.Get("service_account")).At(provider.Site().Derived())
		d.Statements = append(d.Statements, accountsStatement(provider, provider.Get("provider_arn"), conditionTest(call), account))
	}
	return d
}

// issuerTrust is the trust of a module that is given issuers and whole subjects, and builds the provider's ARN.
func issuerTrust(call *Call) policy.Document {
	var d policy.Document
	for _, issuer := range slices.Concat(call.Input("provider_url").Elements(), call.Input("provider_urls", "oidc_provider_urls").Elements()) {
		if issuer.IsEmpty() == value.Yes {
			continue
		}
		host, likeInput := WithoutScheme(issuer), call.inputName("oidc_subjects_with_wildcards", "oidc_wildcard_subjects")
		account := firstFilled(call.Input("aws_account_id", "oidc_account_id"), value.Computed("the caller's account"))
		arn := value.Concat(value.NewString("arn:aws:iam::"), account, value.NewString(":oidc-provider/"), host).At(issuer.Site())
		s := policy.Allow(call.Args, policy.Principal{Type: federated, IDs: arn}, WebIdentity)
		s.Conditions = where([]policy.Condition{
			{Operator: stringEquals, Key: claim(host, "sub"), Written: call.Input("oidc_fully_qualified_subjects", "oidc_subjects"), LikeInput: likeInput},
			{Operator: stringLike, Key: claim(host, "sub"), Written: call.Input(likeInput)},
			{Operator: stringLike, Key: claim(host, "aud"), Written: call.Input("oidc_fully_qualified_audiences", "oidc_audiences")},
		}, func(c policy.Condition) bool { return c.Written.IsEmpty() != value.Yes })
		s.Conditions = append(s.Conditions, policy.ConditionsFromBlocks(call.Input("provider_trust_policy_conditions", "trust_policy_conditions"))...)
		d.Statements = append(d.Statements, s)
	}
	return d
}

const withoutScheme = "without scheme"

// WithoutScheme returns an issuer without its https://.
func WithoutScheme(issuer value.Value) value.Value {
	const scheme = "https://"
	switch issuer.HasPrefix(scheme) {
	case value.No:
		return issuer
	case value.Maybe:
		if issuer.Contains(":") == value.No {
			return issuer
		}
		return value.Computed(withoutScheme, issuer)
	}
	pieces := issuer.Pieces()
	pieces[0] = value.NewString(issuer.Prefix()[len(scheme):])
	return value.Concat(pieces...)
}

func generalTrust(call *Call) policy.Document {
	d := policy.FromBlocks(call.Args.Get("trust_policy_permissions"))
	for _, other := range []string{"enable_github_oidc", "enable_bitbucket_oidc", "enable_saml"} {
		d.Open = d.Open || call.Args.Get(other).Truth() != value.No
	}
	switch call.Args.Get("enable_oidc").Truth() {
	case value.Yes:
		return d.With(issuerTrust(call))
	case value.Maybe:
		d.Open = true
	}
	return d
}

func assumableTrust(call *Call) policy.Document {
	if custom := call.Args.Get("custom_role_trust_policy"); custom.IsEmpty() != value.Yes {
		return policy.Read(custom)
	}
	s := policy.Allow(call.Args, policy.Principal{Type: value.NewString("Service"), IDs: call.Input("trusted_role_services")})
	s.Actions = call.Input("trusted_role_actions").Or(value.NewStrings("sts:AssumeRole"))
	s.Principals = append(s.Principals, policy.Principal{Type: value.NewString("AWS"), IDs: call.Input("trusted_role_arns")})
	return policy.Document{Statements: []policy.Statement{s}}
}

func podIdentityTrust(call *Call) policy.Document {
	return serviceTrust(call.Args, PodIdentityService, "sts:AssumeRole", "sts:TagSession").With(policy.FromBlocks(call.Args.Get("trust_policy_statements")))
}

func karpenterTrust(call *Call) policy.Document {
	d := policy.ReadAll(call.Args.Get("iam_role_source_assume_policy_documents")).With(policy.ReadAll(call.Args.Get("iam_role_override_assume_policy_documents")))
	podIdentity := call.Input("enable_pod_identity").Or(value.NewBool(call.Release.AtLeast("21"))).Truth()
	irsa := call.Input("enable_irsa").Or(value.NewBool(call.Release.Below("20"))).Truth()
	d.Open = d.Open || podIdentity == value.Maybe || irsa == value.Maybe
	if podIdentity == value.Yes {
		d = d.With(serviceTrust(call.Args, PodIdentityService, "sts:AssumeRole", "sts:TagSession"))
	}
	if irsa == value.Yes {
		d.Statements = append(d.Statements, accountsStatement(call.Args, call.Input("irsa_oidc_provider_arn"), conditionTest(call), call.Input("irsa_namespace_service_accounts")))
	}
	return d
}
