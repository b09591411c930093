package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// STSAudience is the audience of the tokens that EKS gives to pods, unless an account asks for another.
const STSAudience = "sts.amazonaws.com"

const oidcProviderType = "aws_iam_openid_connect_provider"

// issuerHosts start the host of every cluster's issuer. The second is the dual-stack one of IPv6 clusters.
var issuerHosts = []string{"oidc.eks.", "oidc-eks."}

// OIDCProvider is an IAM OIDC provider that the root creates or looks up.
type OIDCProvider struct {
	Entity
	// Target is the cluster whose issuer it is for. Its EKS is false when nothing ties the issuer to a cluster.
	Target
	// LookedUp is true of a data source.
	LookedUp bool
	// Issuer is the URL that it is given, and Host is the attribute that holds it without the scheme.
	Issuer, Host value.Value
	// ARN is the attribute or output by which code refers to it.
	ARN       value.Value
	ClientIDs value.Value
}

// OIDCProviders returns the providers in sight, those of other issuers such as GitHub too.
func (m *Model) OIDCProviders() []*OIDCProvider {
	return collect(m, func(m *Model) []*OIDCProvider {
		var providers []*OIDCProvider
		for _, cluster := range m.Clusters() {
			if cluster.Call != nil {
				providers = append(providers, moduleOIDCProvider(cluster))
			}
		}
		for _, o := range m.Config.Objects(oidcProviderType) {
			providers = append(providers, m.newOIDCProvider(*Block(o), o.Args.Get("url"), o.Args.Get("client_id_list")))
		}
		for _, call := range m.calls(facts.IAM, "modules/iam-oidc-provider", "modules/iam-github-oidc-provider") {
			clients := call.Input("client_id_list")
			if clients.IsEmpty() == value.Yes {
				clients = value.NewStrings(STSAudience)
			}
			providers = append(providers, m.newOIDCProvider(call.entity(oidcProviderType+".this[0]", wholeBlock), call.Input("url"), clients))
		}
		for _, o := range m.Config.Objects("data." + oidcProviderType) {
			lookup := m.newOIDCProvider(*Block(o), o.Args.Get("url").Or(value.Fresh("the issuer of an ARN", o.Args.Get("arn"))), o.Attr("client_id_list"))
			lookup.LookedUp = true
			providers = append(providers, lookup)
		}
		return existing(providers)
	})
}

func (m *Model) newOIDCProvider(entity Entity, issuer, clients value.Value) *OIDCProvider {
	return &OIDCProvider{
		Entity: entity, Target: m.issuerTarget(issuer), Issuer: issuer, ClientIDs: clients,
		Host: entity.Object.Attr("url"), ARN: entity.Object.Attr("arn"),
	}
}

func moduleOIDCProvider(c *Cluster) *OIDCProvider {
	p := &OIDCProvider{
		Entity: c.Call.entity(oidcProviderType+".oidc_provider[0]", clusterStage).onlyIf(c.EnableIRSA()),
		Target: c.Target(), Issuer: c.Issuer, Host: WithoutScheme(c.Issuer), ARN: c.Call.Attr("oidc_provider_arn"),
		ClientIDs: value.NewList(slices.Concat([]value.Value{value.NewString(STSAudience)}, c.Call.Input("openid_connect_audiences").Elements())...),
	}
	p.Exists = p.Exists.And(c.OnOutpost().Not()) // The module makes none for a local cluster.
	if c.Call.Interface.HasOutput("oidc_provider") {
		p.Host = c.Call.Attr("oidc_provider")
	}
	return p
}

// EnableIRSA returns the switch by which the eks module creates the cluster's provider. It is null for a resource.
func (c *Cluster) EnableIRSA() value.Value {
	if c.Call == nil {
		return value.Value{}
	}
	return c.Call.Input("enable_irsa")
}

// OIDCProvidersOf returns the providers that are certainly for a cluster.
func (m *Model) OIDCProvidersOf(target Target) []*OIDCProvider {
	return where(m.OIDCProviders(), func(p *OIDCProvider) bool { return p.Target == target })
}

// OIDCProviderOf returns the provider in sight whose ARN v is, or nil.
func (m *Model) OIDCProviderOf(v value.Value) *OIDCProvider {
	index := once(m, func(m *Model) map[*eval.Object]*OIDCProvider {
		index := map[*eval.Object]*OIDCProvider{}
		for _, p := range m.OIDCProviders() {
			index[p.Object] = p
		}
		return index
	})
	o, _ := eval.Referent(v, func(o *eval.Object, attribute string) bool {
		return index[o] != nil && slices.Contains([]string{"arn", "id", "oidc_provider_arn"}, attribute)
	})
	return index[o]
}

// issuerTarget returns the cluster from whose issuer or provider v is built. Another issuer may be named after a
// cluster, and is none of its own.
func (m *Model) issuerTarget(v value.Value) Target {
	if !hasIssuerHost(v) && !slices.ContainsFunc(v.Mentions(), isIssuerAttribute) {
		return Target{elsewhere: v.Identity()}
	}
	return m.TargetIn(v)
}

func hasIssuerHost(v value.Value) bool { return value.Any(issuerHosts, v.Contains) == value.Yes }

func isIssuerAttribute(ref value.Ref) bool {
	return strings.Contains(ref.Attr(), "oidc") || strings.HasPrefix(ref.Attr(), "identity")
}

// MayServeAnyCluster reports whether the provider is looked up, or may be for an issuer of EKS that is not in sight.
func (p *OIDCProvider) MayServeAnyCluster() bool {
	return p.LookedUp || p.Cluster == nil && value.Any(issuerHosts, p.Issuer.Contains) != value.No
}

// Duplicates reports whether two providers are certainly for one issuer in one account.
func (p *OIDCProvider) Duplicates(other *OIDCProvider) bool {
	sameIssuer := value.Same(p.Issuer, other.Issuer) || p.Cluster != nil && p.Cluster == other.Cluster
	return sameIssuer && p.Object.Provider("aws") == other.Object.Provider("aws")
}
