package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

// PassIdleRole gives the add-on a role of the root that was made for it, and returns that role. It is nil if none was.
func (m *Model) PassIdleRole(a *Addon) (*Role, edit.Change) {
	needs, _ := a.Needs()
	account, _ := a.Account()
	for _, role := range m.Roles() {
		arn, reachable := edit.CodeOf(role.ARNAttr, a.Object.Module)
		if !reachable || role.Exists != value.Yes || role.forNodes() || m.WaitsFor(role, a) {
			continue
		}
		allowed := m.GrantsOf(role).Allows(needs.Action)
		switch admitted := m.admits(role, a.Target, account); {
		case admitted && allowed == value.No:
			return role, edit.All(m.passByIRSA(a, arn), m.AttachPolicy(role, needs))
		case admitted:
			return role, m.passByIRSA(a, arn)
		case allowed == value.Yes && m.canAssociate(a) && m.isIdlePodRole(role):
			return role, m.passByAssociation(a, arn)
		}
	}
	return nil, edit.Change{}
}

func (m *Model) isIdlePodRole(role *Role) bool {
	return role.Trust().Trusts(PodIdentityService, "sts:TagSession") == value.Yes &&
		!slices.ContainsFunc(m.Associations(), func(a *Association) bool { return m.RoleOf(a.RoleARN) == role })
}

const roleCode = `resource "aws_iam_role" %q {
%s  name_prefix = "%s-"

  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
%s
    }]
  })
}

%s`

const podTrustCode = `      Action    = ["sts:AssumeRole", "sts:TagSession"]
      Principal = { Service = "` + PodIdentityService + `" }`

const webTrustCode = `      Action    = "` + WebIdentity + `"
      Principal = { Federated = %s }
      Condition = {
        StringEquals = {
          "${%[2]s}:aud" = "` + STSAudience + `"
          "${%[2]s}:sub" = %[3]s
        }
      }`

// AddRole gives the add-on a new role with its policy. The blocks follow the add-on's own, so that all is one suggestion.
func (m *Model) AddRole(a *Addon) edit.Change {
	needs, _ := a.Needs()
	name, _ := a.Name.Text()
	label := edit.FreeName(a.Object.Module, "aws_iam_role", strings.ReplaceAll(strings.TrimPrefix(strings.TrimPrefix(name, "aws-"), "amazon-"), "-", "_"))
	role, count := "aws_iam_role."+label, ""
	// The role may refer to what exists only along with the add-on.
	if given := a.Object.Args.Get("count"); given.Written() {
		role, count = role+"[0]", "count = "+given.Site().Source()+"\n\n"
	}
	trust, wiring := podTrustCode, m.passByAssociation(a, role+".arn")
	if !m.canAssociate(a) {
		var ok bool
		if trust, ok = m.webTrust(a); !ok {
			return edit.Change{}
		}
		wiring = m.passByIRSA(a, role+".arn")
	}
	attachment := m.attachmentCode(a.Object, label, count, role+".name", needs.Policy)
	code := fmt.Sprintf(roleCode, label, count+providerLine(a.Object, "aws"), name, trust, attachment)
	return edit.All(wiring, edit.AddAfter(a.Object.Args, code))
}

// webTrust returns the body of a statement that trusts the add-on's account through its cluster's OIDC provider.
func (m *Model) webTrust(a *Addon) (string, bool) {
	account, _ := a.Account()
	subject, known := account.Subject().Text()
	arn, host, found := m.oidcCode(a)
	return fmt.Sprintf(webTrustCode, arn, host, edit.Quote(subject)), known && found
}

// oidcCode returns expressions, in the add-on's module, for the ARN of its cluster's provider and for its issuer
// without the scheme.
func (m *Model) oidcCode(a *Addon) (arn, host string, found bool) {
	module := a.Object.Module
	hostIn := func(arn string) string { return fmt.Sprintf(`split("oidc-provider/", %s)[1]`, arn) }
	for _, provider := range m.OIDCProvidersOf(a.Target) {
		if arn, found = ReferenceTo(provider.ARN.At(nil), module); !found || provider.Exists != value.Yes || m.WaitsFor(provider, a) || m.mayOutlive(a, provider) {
			continue
		}
		if host, ok := ReferenceTo(provider.Host.At(nil), module); ok {
			return arn, host, true
		}
		return arn, hostIn(arn), true
	}
	if given := a.Object.Args.Get("oidc_provider_arn"); a.Cluster == nil && !given.Unset() {
		arn, found = edit.CodeOf(given, module)
		return arn, hostIn(arn), found
	}
	return "", "", false
}

// mayOutlive reports whether another environment may have the add-on without the provider, to which nothing could refer.
func (m *Model) mayOutlive(a *Addon, provider *OIDCProvider) bool {
	return m.Config.Inputs.OneOfSeveral && provider.Object.Module == a.Object.Module && provider.Object.Repeated() && !a.Object.Repeated() &&
		!provider.Object.MentionedIn(a.Args.Get("cluster_name"))
}
