package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Repair returns the change that removes a fault of a trust policy.
func (m *Model) Repair(f TrustFault) edit.Change {
	switch f.Kind {
	case KeyHasScheme:
		// With more before the scheme, the key is wrong in another way too.
		if f.At.HasPrefix("https://") == value.Yes {
			return dropScheme(f.At)
		}
	case KeyFromARN:
		return m.useHost(f.At)
	case WildcardUnderEquals:
		return f.useLike()
	case SubjectMalformed:
		return f.rewriteSubject()
	case SubjectUnderAud:
		return f.swapClaim("aud", "sub")
	case AudienceUnderSub:
		return f.swapClaim("sub", "aud")
	case AudienceExcluded:
		return replaceLone(f.At, STSAudience)
	case ActionMissing:
		if len(f.statement.Principals) > 1 {
			return edit.Extend(f.At, edit.Quote(WebIdentity))
		}
		return replaceLone(f.At, WebIdentity)
	case PrincipalNotARN:
		return m.useProviderARN(f.At)
	case PrincipalType:
		if len(f.principal.IDs.Elements()) == 1 && f.statement.Federated() == value.No {
			return edit.SetString(f.At, "Federated")
		}
	}
	return edit.Change{}
}

// replaceLone puts text in place of a list's only element, and else adds it.
func replaceLone(list value.Value, text string) edit.Change {
	if elements := list.Elements(); len(elements) == 1 {
		return edit.SetString(elements[0], text)
	}
	return edit.Extend(list, edit.Quote(text))
}

// lastHole returns the last unknown part of text, which stands where it is interpolated.
func lastHole(text value.Value) value.Value {
	holes := where(text.Parts(), value.Value.Opaque)
	if len(holes) == 0 {
		return value.Value{}
	}
	return holes[len(holes)-1]
}

func dropScheme(text value.Value) edit.Change {
	const open, closing = "replace(", `, "https://", "")`
	wrap := func(site *value.Site) edit.Change { return edit.Wrap(site, open, closing) }
	if origin := text.Origin(); origin.Function() != "" {
		return wrap(origin)
	}
	for _, part := range text.Parts() {
		// A known issuer is often written once for the provider too, which needs the scheme.
		if part.HasPrefix("https://") == value.Yes && part.Site() != part.Origin() {
			return wrap(part.Site())
		}
	}
	return edit.First(edit.ReplaceText(text, "https://", ""), wrap(lastHole(text).Site()))
}

func (m *Model) useHost(key value.Value) edit.Change {
	hole := lastHole(key)
	provider := m.providerBehind(hole)
	if provider == nil || !strings.HasPrefix(key.Suffix(), ":") || len(where(key.Parts(), value.Value.Opaque)) > 1 {
		return edit.Change{}
	}
	return m.refer(hole.Site(), provider.Host)
}

func (m *Model) useProviderARN(id value.Value) edit.Change {
	if id.Contains(":oidc-provider/https://") == value.Yes {
		return dropScheme(id)
	}
	if provider := m.providerBehind(lastHole(id)); provider != nil {
		return edit.First(m.refer(id.Site(), provider.ARN), m.refer(lastHole(id).Site(), provider.ARN))
	}
	return edit.Change{}
}

// providerBehind returns the provider that v is taken from, or else the only one of the cluster that it is taken from.
func (m *Model) providerBehind(v value.Value) *OIDCProvider {
	for _, ref := range v.Refs() {
		if i := slices.IndexFunc(m.OIDCProviders(), func(p *OIDCProvider) bool { return p.Object == objectOf(ref) }); i >= 0 {
			return m.OIDCProviders()[i]
		}
	}
	if target := m.TargetIn(v); target.EKS && len(m.OIDCProvidersOf(target)) == 1 {
		return m.OIDCProvidersOf(target)[0]
	}
	return nil
}

// refer writes a reference to v at a site.
func (m *Model) refer(site *value.Site, v value.Value) edit.Change {
	module := m.moduleAt(site)
	code, ok := ReferenceTo(v, module)
	if !ok {
		return edit.Change{}
	}
	return edit.Replace(site, code).In(module)
}

func (f TrustFault) useLike() edit.Change {
	c := f.condition
	hasLike := slices.ContainsFunc(f.statement.Conditions, func(other policy.Condition) bool { return other.Operator.Is("StringLike") == value.Yes })
	if c.LikeInput != "" {
		// The module requires both of its lists to match, so the subjects move together.
		if len(f.statement.Testing("sub")) > 1 {
			return edit.Change{}
		}
		return edit.RenameKey(c.Written, c.LikeInput)
	}
	if operatorIsKey := !f.statement.Source.Get("Condition").Unset(); operatorIsKey && hasLike {
		return edit.Change{}
	}
	return edit.SetString(c.Operator, strings.Replace(c.Operator.Outline(""), "StringEquals", "StringLike", 1))
}

func (f TrustFault) rewriteSubject() edit.Change {
	text, known := f.At.Text()
	prefix := strings.TrimPrefix(SubjectPrefix, f.condition.Prefix)
	if !known {
		written := f.condition.Written.Elements()
		i := slices.IndexFunc(written, func(v value.Value) bool { return v.Origin() == f.At.Origin() })
		if i < 0 {
			return edit.Change{}
		}
		if prefix == "" && written[i].HasPrefix(SubjectPrefix) == value.Yes {
			return edit.ReplaceText(written[i], SubjectPrefix, "")
		}
		return edit.ReplaceText(written[i], "/", ":")
	}
	account := strings.ReplaceAll(text, "/", ":")
	for _, noise := range []string{"system:", "serviceaccounts:", "serviceaccount:"} {
		account = strings.ReplaceAll(account, noise, "")
	}
	if strings.Count(account, ":") != 1 {
		return edit.Change{}
	}
	return edit.SetString(f.At, prefix+account)
}

// swapClaim changes the claim that a key tests, unless the statement then tests one key twice.
func (f TrustFault) swapClaim(from, to string) edit.Change {
	for _, other := range f.statement.Testing(to) {
		for _, v := range other.Values() {
			if kind, wrong := valueFault(other, v); !wrong || kind != SubjectUnderAud && kind != AudienceUnderSub {
				return edit.Change{}
			}
		}
	}
	if f.Partial {
		return edit.Change{}
	}
	return edit.ReplaceText(f.condition.Key, ":"+from, ":"+to)
}

// TrustPodIdentity has a role's own trust policy allow both actions of Pod Identity.
func (r *Role) TrustPodIdentity() edit.Change {
	if r.InModule() {
		return edit.Change{}
	}
	trust := r.Trust()
	for _, s := range trust.Statements {
		services := s.IDs("Service")
		missing := where(PodIdentityActions, func(action string) bool { return s.Allows(action) == value.No })
		var changes []edit.Change
		if len(missing) > 0 {
			changes = append(changes, edit.Extend(s.Actions, quoteAll(missing)...))
		}
		if lone := len(services) == 1 && len(s.Principals) == 1; lone && services[0].Is("eks.amazonaws.com") == value.Yes {
			return edit.All(append(changes, edit.SetString(services[0], PodIdentityService))...)
		}
		if s.Effect.Is("Allow").And(s.Names(PodIdentityService)) == value.Yes {
			return edit.All(changes...)
		}
	}
	actions := strings.Join(quoteAll(PodIdentityActions), ", ")
	if site := trust.List.Site(); site != nil && site.Block != nil {
		return edit.AddBlock(trust.List, "statement {\nactions = ["+actions+"]\n\nprincipals {\ntype = \"Service\"\nidentifiers = [\""+PodIdentityService+"\"]\n}\n}")
	}
	return edit.Extend(trust.List, "{\nEffect = \"Allow\"\nAction = ["+actions+"]\nPrincipal = { Service = \""+PodIdentityService+"\" }\n}")
}

// PodIdentityActions are the actions that a role must allow to PodIdentityService.
var PodIdentityActions = []string{"sts:AssumeRole", "sts:TagSession"}

func quoteAll(texts []string) []string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = edit.Quote(text)
	}
	return quoted
}
