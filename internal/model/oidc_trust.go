package model

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Federation is a role's trust in the OIDC provider of a cluster in sight.
type Federation struct {
	Role      *Role
	Cluster   *Cluster
	Statement policy.Statement
	// Principal is the provider's ARN.
	Principal value.Value
	// ByOutput is true when Principal is the eks module's own output, and false for any other way of naming it.
	ByOutput bool
}

// Federations returns the trust that roles put in providers of the account that their cluster is in.
func (m *Model) Federations() []Federation {
	var all []Federation
	for _, role := range m.Roles() {
		for _, s := range role.Trust().Statements {
			for _, id := range s.IDs("Federated") {
				cluster := m.issuerTarget(id).Cluster
				if provider := m.OIDCProviderOf(id); provider != nil {
					cluster = provider.Cluster
				}
				if cluster == nil || role.Exists.And(cluster.Exists) != value.Yes || !sameAccount(role, cluster, id) {
					continue
				}
				output, _ := eval.Referent(id, func(o *eval.Object, attribute string) bool {
					return o == cluster.Object && attribute == "oidc_provider_arn"
				})
				if output != nil || m.isProviderARN(id) {
					all = append(all, Federation{role, cluster, s, id, output != nil})
				}
			}
		}
	}
	return all
}

var accountInARN = lazy.Regexp(`:iam::(\d{12}):`)

// accountIn returns the account that an IAM ARN names, or "" if that is unknown.
func accountIn(arn value.Value) string {
	if named := accountInARN().FindStringSubmatch(arn.Outline("*")); named != nil {
		return named[1]
	}
	return ""
}

func accountsDiffer(a, b value.Value) bool {
	return accountIn(a) != "" && accountIn(b) != "" && accountIn(a) != accountIn(b)
}

// outsideAccountOf reports whether the settings of an object's AWS provider rule out the account that an ARN names.
func outsideAccountOf(o *eval.Object, arn value.Value) bool {
	config := o.Provider("aws").Config
	if config == nil || accountIn(arn) == "" {
		return false
	}
	if allowed := config.Args.Get("allowed_account_ids"); allowed.IsEmpty() == value.No && allowed.Has(accountIn(arn)) == value.No {
		return true
	}
	return accountsDiffer(assumedRole(o), arn)
}

// sameAccount reports whether nothing shows that a provider's ARN is in another account than the cluster.
func sameAccount(role *Role, cluster *Cluster, arn value.Value) bool {
	return role.Object.Provider("aws") == cluster.Object.Provider("aws") && !outsideAccountOf(cluster.Object, arn) && !accountsDiffer(cluster.RoleARN, arn)
}

// CreateOIDCProvider has the root create the cluster's provider.
func (m *Model) CreateOIDCProvider(c *Cluster) edit.Change {
	if c.Call != nil {
		return SwitchTo(c.EnableIRSA(), true)
	}
	// Releases before 6.0 may demand a thumbprint.
	if !m.ProviderVersion("aws").Versions().AtLeast("6") || c.Object.Repeated() {
		return edit.Change{}
	}
	return edit.AddAfter(c.Args, fmt.Sprintf("resource %q %q {\n%surl = %s.identity[0].oidc[0].issuer\nclient_id_list = [%q]\n}",
		oidcProviderType, edit.FreeName(c.Object.Module, oidcProviderType, c.Object.Label()), providerLine(c.Object, "aws"), c.Object.Name(), STSAudience))
}
