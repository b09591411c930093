package identity

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

var oidcProvider = &analysis.Rule{ID: "irsa-oidc-provider", Severity: analysis.Error, Run: checkOIDCProvider}

func checkOIDCProvider(p *analysis.Pass) {
	if len(p.EKS.OIDCProviders())+len(p.EKS.Clusters()) == 0 {
		return
	}
	reportCreatedTwice(p)
	for _, trust := range p.EKS.Federations() {
		providers := p.EKS.OIDCProvidersOf(trust.Cluster.Target())
		switch {
		case trust.ByOutput && trust.Cluster.EnableIRSA().Truth() == value.No:
			reportNeverCreated(p, trust, analysis.Error, "is switched off in the module, whose output for it is then empty")
		case len(providers) == 0 && !mayExistAnyway(p.EKS, trust.Cluster):
			reportNeverCreated(p, trust, analysis.Warning, "is created by nothing here")
		case len(providers) == 1:
			checkClientIDs(p, trust, providers[0])
		}
	}
}

func mayExistAnyway(eks *model.Model, cluster *model.Cluster) bool {
	return eks.Opaque(cluster.Target()) || slices.ContainsFunc(eks.OIDCProviders(), (*model.OIDCProvider).MayServeAnyCluster) || eks.OIDCProviderElsewhere()
}

func reportNeverCreated(p *analysis.Pass, trust model.Federation, severity analysis.Severity, why string) {
	p.Report(analysis.Finding{
		Subject: trust.Cluster, Cause: "never-created", At: trust.Cluster.EnableIRSA(), Severity: severity,
		Message: fmt.Sprintf("role %q trusts the IAM OIDC provider of cluster %q, which %s, so no pod can assume the role; create the provider", trust.Role, trust.Cluster.Name, why),
		Symptom: "No OpenIDConnect provider found in your account",
		Related: []analysis.Note{{At: trust.Principal, Text: "the provider is trusted here"}, {At: trust.Role.Args, Text: "the role is declared here"}},
		Fix:     analysis.Unsafe("Create the OIDC provider", "roles that trust it become assumable", p.EKS.CreateOIDCProvider(trust.Cluster)),
	})
}

func checkClientIDs(p *analysis.Pass, trust model.Federation, provider *model.OIDCProvider) {
	if provider.ClientIDs.Has(model.STSAudience) != value.No || usesOwnAudience(p.EKS, trust, provider) {
		return
	}
	p.Report(analysis.Finding{
		Subject: provider, Cause: "client-id", At: provider.ClientIDs,
		Message: fmt.Sprintf("the OIDC provider of cluster %q accepts tokens for %s, but those of pods are for %q, so no pod can assume role %q; add that client id",
			trust.Cluster.Name, provider.ClientIDs, model.STSAudience, trust.Role),
		Symptom: "InvalidIdentityToken: Incorrect token audience",
		Related: []analysis.Note{{At: trust.Role.Args, Text: "this role trusts the provider"}},
		Fix:     analysis.Unsafe("Add the client id of STS", "roles that trust the provider become assumable", edit.Append(provider.ClientIDs, edit.Quote(model.STSAudience))),
	})
}

func usesOwnAudience(eks *model.Model, trust model.Federation, provider *model.OIDCProvider) bool {
	tested := slices.ContainsFunc(trust.Statement.Testing("aud"), func(c policy.Condition) bool {
		return value.Any(provider.ClientIDs.Elements(), c.Accepts) != value.No
	})
	return tested || slices.ContainsFunc(eks.AccountAnnotations(), func(a model.AccountAnnotations) bool {
		return !a.Annotations.Get(model.AudienceAnnotation).Unset()
	})
}

func reportCreatedTwice(p *analysis.Pass) {
	creators := slices.DeleteFunc(slices.Clone(p.EKS.OIDCProviders()), func(o *model.OIDCProvider) bool {
		return o.LookedUp || !o.EKS || o.Exists != value.Yes || p.EKS.Config.Adopts(o.Address)
	})
	for i, second := range creators {
		for _, first := range creators[:i] {
			if !second.Duplicates(first) {
				continue
			}
			p.Report(analysis.Finding{
				Subject: second, Cause: "created-twice",
				Message: fmt.Sprintf("%s and %s both create the IAM OIDC provider for one issuer, so the second will fail; keep one, and use its ARN", first.Object.Address(), second.Object.Address()),
				Symptom: "EntityAlreadyExists: Provider with url",
				Related: []analysis.Note{{At: first.Args, Text: "this creates it too"}},
			})
		}
	}
}
