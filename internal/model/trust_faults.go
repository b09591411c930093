package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// TrustFaultKind is a way in which a trust policy for IRSA can never match a pod's token.
type TrustFaultKind string

// The kinds of fault.
const (
	KeyHasScheme        TrustFaultKind = "key-has-scheme"
	KeyFromARN          TrustFaultKind = "key-from-arn"
	KeyHasTwoClaims     TrustFaultKind = "key-has-two-claims"
	WildcardUnderEquals TrustFaultKind = "wildcard-under-equals"
	SubjectMalformed    TrustFaultKind = "subject-malformed"
	SubjectUnderAud     TrustFaultKind = "subject-under-aud"
	AudienceUnderSub    TrustFaultKind = "audience-under-sub"
	AudienceExcluded    TrustFaultKind = "audience-excluded"
	ActionMissing       TrustFaultKind = "action-missing"
	PrincipalNotARN     TrustFaultKind = "principal-not-arn"
	PrincipalElsewhere  TrustFaultKind = "principal-elsewhere"
	PrincipalType       TrustFaultKind = "principal-type"
	NoWebIdentity       TrustFaultKind = "no-web-identity"
)

// AudienceAnnotation has an account's tokens issued for an audience other than STS.
const AudienceAnnotation = "eks.amazonaws.com/audience"

// TrustFault is one fault of a trust policy.
type TrustFault struct {
	Kind TrustFaultKind
	// At is the value at fault.
	At value.Value
	// Partial is true when another value or statement of the role is sound.
	Partial bool

	statement policy.Statement
	condition policy.Condition
	principal policy.Principal
}

// TrustFaults returns the faults in the statements of a role that are about EKS.
func (m *Model) TrustFaults(role *Role) []TrustFault {
	trust := role.Trust()
	var faults []TrustFault
	sound := false
	for _, s := range trust.Statements {
		if s.Effect.Is("Allow") != value.Yes || !m.aboutEKS(s) {
			continue
		}
		found := m.principalFaults(role, s)
		for _, c := range s.Conditions {
			found = append(found, m.conditionFaults(role, c)...)
		}
		for i := range found {
			found[i].statement = s
		}
		faults, sound = append(faults, found...), sound || len(found) == 0
	}
	for i := range faults {
		faults[i].Partial = faults[i].Partial || sound
	}
	if len(faults) > 0 || trust.Any(policy.Statement.Federated) != value.No {
		return faults
	}
	for _, use := range slices.Concat(m.UsesOf(role), m.controllerUsesOf(role)) {
		if m.Associated(use.Target, use.Account) == value.No {
			return []TrustFault{{Kind: NoWebIdentity, At: use.RoleARN}}
		}
	}
	return nil
}

func (m *Model) aboutEKS(s policy.Statement) bool {
	for _, p := range s.Principals {
		if slices.ContainsFunc(p.IDs.Elements(), m.fromEKSIssuer) {
			return true
		}
	}
	return slices.ContainsFunc(s.Conditions, func(c policy.Condition) bool {
		return c.Claim() != "" && m.fromEKSIssuer(c.Key) ||
			value.Any(c.Values(), func(v value.Value) value.Truth { return v.HasPrefix(SubjectPrefix) }) == value.Yes
	})
}

// fromEKSIssuer reports whether v is built from the issuer of a cluster, or from its provider.
func (m *Model) fromEKSIssuer(v value.Value) bool {
	return hasIssuerHost(v) || slices.ContainsFunc(v.Mentions(), func(ref value.Ref) bool {
		provider := m.OIDCProviderOf(objectOf(ref).Attr("arn"))
		return m.issuerTarget(value.Reference(ref)).EKS || provider != nil && provider.EKS && provider.Object.Type != "module"
	})
}

func (m *Model) principalFaults(role *Role, s policy.Statement) []TrustFault {
	var faults []TrustFault
	for _, p := range s.Principals {
		for _, id := range p.IDs.Elements() {
			isFederated := p.Type.Is("Federated")
			switch {
			case isFederated == value.No && m.isProviderARN(id):
				faults = append(faults, TrustFault{Kind: PrincipalType, At: p.Type, principal: p})
			case isFederated == value.Yes && m.notAProviderARN(id):
				faults = append(faults, TrustFault{Kind: PrincipalNotARN, At: id, Partial: len(p.IDs.Elements()) > 1})
			case isFederated == value.Yes && outsideAccountOf(role.Object, id):
				faults = append(faults, TrustFault{Kind: PrincipalElsewhere, At: id, Partial: len(p.IDs.Elements()) > 1})
			}
		}
	}
	if len(faults) == 0 && s.Federated() == value.Yes && s.Allows(WebIdentity) == value.No && !addsToSession(role, s) {
		faults = append(faults, TrustFault{Kind: ActionMissing, At: s.Actions})
	}
	return faults
}

// addsToSession reports whether a statement only lets a session that another allows be tagged or named.
func addsToSession(role *Role, s policy.Statement) bool {
	extra := s.Allows("sts:TagSession").Or(s.Allows("sts:SetSourceIdentity"))
	return extra.And(s.Allows("sts:AssumeRole").Not()).And(role.Trust().Allows(WebIdentity)) != value.No
}

func (m *Model) isProviderARN(v value.Value) bool {
	return m.OIDCProviderOf(v) != nil || v.HasPrefix("arn:").And(v.Contains(":oidc-provider/")) == value.Yes
}

func (m *Model) notAProviderARN(id value.Value) bool {
	pieces := id.Pieces()
	if len(pieces) == 0 || !m.fromEKSIssuer(id) {
		return false
	}
	// The host of an issuer cannot hold a colon, as an ARN does.
	bareHost := id.Contains(":") == value.No
	nested := id.Contains("oidc-provider/arn:") == value.Yes || len(pieces) > 1 && m.OIDCProviderOf(beforeSchemeDropped(pieces[len(pieces)-1])) != nil
	return bareHost || nested || id.Contains("https://") == value.Yes
}

// beforeSchemeDropped returns what an unknown was before https:// was taken out of it, which leaves an ARN as it is.
func beforeSchemeDropped(v value.Value) value.Value {
	inputs := v.Inputs()
	removes := (v.Reason() == "replace" || v.Reason() == "trimprefix") && len(inputs) > 1 && inputs[1].Is("https://") == value.Yes
	if removes || v.Reason() == withoutScheme {
		return inputs[0]
	}
	return v
}
