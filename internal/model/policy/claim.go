package policy

import (
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// Claim returns the claim of a web identity token that the condition tests, such as "sub". It is empty when that is
// unknown, and under an operator other than a plain StringEquals or StringLike.
func (c Condition) Claim() string {
	suffix := c.Key.Suffix()
	colon := strings.LastIndex(suffix, ":")
	if colon < 0 || !c.Exact() && c.test() != "StringLike" {
		return ""
	}
	return suffix[colon+1:]
}

// Exact reports whether the operator is StringEquals.
func (c Condition) Exact() bool { return c.test() == "StringEquals" }

func (c Condition) test() string {
	operator, _ := c.Operator.Text()
	return strings.TrimPrefix(operator, "ForAnyValue:")
}

// Accepts says whether a claim passes the condition.
func (c Condition) Accepts(claim value.Value) value.Truth {
	return value.Any(c.Values(), func(v value.Value) value.Truth {
		if c.Exact() || v.Known() && !HasWildcard(v) {
			return value.Equal(v, claim)
		}
		return Matches(v, claim)
	})
}

// HasWildcard reports whether the known parts of text hold * or ?.
func HasWildcard(text value.Value) bool { return strings.ContainsAny(text.Outline(""), "*?") }

// Matches is Like for a pattern and a text that may have holes.
func Matches(pattern, text value.Value) value.Truth {
	known, whole := text.Text()
	switch {
	case value.Same(pattern, text):
		return value.Yes
	case whole && pattern.Known():
		return value.TruthOf(Like(pattern.Outline(""), known))
	case whole:
		return value.TruthOf(Like(pattern.Outline("*"), known)).And(value.Maybe)
	case !HasWildcard(pattern):
		return value.Equal(pattern, text)
	}
	start := pattern.Prefix()
	if i := strings.IndexAny(start, "*?"); i >= 0 {
		start = start[:i]
	}
	return text.HasPrefix(start).And(value.Maybe)
}

// IDs returns the statement's principals of one type.
func (s Statement) IDs(principalType string) []value.Value {
	var ids []value.Value
	for _, p := range s.Principals {
		if p.Type.Is(principalType) == value.Yes {
			ids = append(ids, p.IDs.Elements()...)
		}
	}
	return ids
}

// Federated says whether the statement has a principal of the type Federated.
func (s Statement) Federated() value.Truth {
	return value.Any(s.Principals, func(p Principal) value.Truth { return p.Type.Is("Federated") })
}

// Testing returns the conditions on one claim.
func (s Statement) Testing(claim string) []Condition {
	var conditions []Condition
	for _, c := range s.Conditions {
		if c.Claim() == claim {
			conditions = append(conditions, c)
		}
	}
	return conditions
}
