package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Accepts says whether the role's conditions on the subject let an account assume it through IRSA.
func (r *Role) Accepts(account Account) value.Truth {
	return r.Trust().Any(func(s policy.Statement) value.Truth {
		passes := value.All(s.Testing("sub"), func(c policy.Condition) value.Truth { return c.Accepts(account.Subject()) })
		return s.Allows(WebIdentity).And(s.Federated()).And(passes)
	})
}

// Rejecting returns the conditions by which the role turns an account away. There are none unless each of its web
// identity statements certainly does.
func (r *Role) Rejecting(account Account) []policy.Condition {
	if r.Accepts(account) != value.No {
		return nil
	}
	var rejecting []policy.Condition
	for _, s := range r.Trust().Statements {
		if s.Allows(WebIdentity).And(s.Federated()) == value.Yes {
			rejecting = append(rejecting, where(s.Testing("sub"), func(c policy.Condition) bool { return c.Accepts(account.Subject()) == value.No })...)
		}
	}
	return rejecting
}

// admits reports whether the role's trust policy certainly names the account, with a provider of its cluster.
func (m *Model) admits(role *Role, target Target, account Account) bool {
	subject, _ := account.Subject().Text()
	names := func(c policy.Condition) bool {
		return c.Key.HasSuffix(":sub") == value.Yes && slices.ContainsFunc(c.Values(), func(v value.Value) bool { return v.Is(subject) == value.Yes })
	}
	ours := func(p policy.Principal) bool {
		return slices.ContainsFunc(p.IDs.Elements(), func(arn value.Value) bool {
			if provider := m.OIDCProviderOf(arn); provider != nil {
				return provider.Is(target) != value.No
			}
			return m.TargetIn(arn).Is(target) != value.No
		})
	}
	return slices.ContainsFunc(role.Trust().Statements, func(s policy.Statement) bool {
		return s.Allows(WebIdentity) == value.Yes && slices.ContainsFunc(s.Conditions, names) && slices.ContainsFunc(s.Principals, ours)
	})
}
