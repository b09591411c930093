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
	wrap := func(site *value.Site) edit.Change { return edit.Wrap(edit.InCode(site), open, closing) }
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
	provider := m.providerBehind(beforeSchemeDropped(hole))
	if provider == nil || !strings.HasPrefix(key.Suffix(), ":") || len(where(key.Parts(), value.Value.Opaque)) > 1 {
		return edit.Change{}
	}
	return edit.First(m.refer(hole, provider.Host), edit.Wrap(hole.Site(), `split("oidc-provider/", `, ")[1]"))
}

func (m *Model) useProviderARN(id value.Value) edit.Change {
	if id.Contains(":oidc-provider/https://") == value.Yes {
		return dropScheme(id)
	}
	if provider := m.providerBehind(lastHole(id)); provider != nil {
		return edit.First(m.refer(id, provider.ARN), m.refer(lastHole(id), provider.ARN))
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
	written := f.condition.Written.Elements()
	i := slices.IndexFunc(written, func(v value.Value) bool { return v.Origin() == f.At.Origin() })
	if i < 0 {
		return edit.Change{}
	}
	prefix := strings.TrimPrefix(SubjectPrefix, f.condition.Prefix)
	return edit.First(rewriteLiteralSubject(f.At, prefix), rewriteSubjectTemplate(written[i], prefix))
}

// rewriteSubjectTemplate mends the text between the interpolations of a subject, which should start with prefix.
func rewriteSubjectTemplate(written value.Value, prefix string) edit.Change {
	prefixed := written.HasPrefix(SubjectPrefix)
	switch {
	case prefix == "" && prefixed == value.Yes:
		return edit.ReplaceText(written, SubjectPrefix, "")
	case written.Contains("/") == value.Yes:
		return edit.ReplaceText(written, "/", ":")
	case prefix != "" && prefixed == value.No && strings.Count(written.Outline(""), ":") == 1:
		return edit.Surround(written.Origin(), prefix, "")
	}
	return edit.ReplaceText(written, "serviceaccounts:", "serviceaccount:")
}

func rewriteLiteralSubject(subject value.Value, prefix string) edit.Change {
	text, _ := subject.Text()
	account := strings.ReplaceAll(text, "/", ":")
	for _, noise := range []string{"system:", "serviceaccounts:", "serviceaccount:"} {
		account = strings.ReplaceAll(account, noise, "")
	}
	if strings.Count(account, ":") != 1 {
		return edit.Change{}
	}
	return edit.SetString(subject, prefix+account)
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
