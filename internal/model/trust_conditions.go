package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

var twoClaims = lazy.Regexp(`:(sub|aud):(sub|aud)$`)

func (m *Model) conditionFaults(role *Role, c policy.Condition) []TrustFault {
	claim := c.Claim()
	if claim != "sub" && claim != "aud" {
		return nil
	}
	var faults []TrustFault
	add := func(kind TrustFaultKind, at value.Value) {
		faults = append(faults, TrustFault{Kind: kind, At: at, condition: c})
	}
	values := c.Values()
	for _, v := range values {
		if kind, wrong := valueFault(c, v); wrong {
			add(kind, v)
		}
	}
	for i := range faults {
		faults[i].Partial = len(faults) < len(values)
	}
	if len(faults) == 0 && claim == "aud" && c.Accepts(value.NewString(STSAudience)) == value.No &&
		slices.ContainsFunc(m.UsesOf(role), func(use IRSAUse) bool { return use.Annotations.Get(AudienceAnnotation).Unset() }) {
		add(AudienceExcluded, c.Written)
	}
	switch {
	case c.Key.Contains("https://") == value.Yes && c.Key.HasPrefix("arn:") == value.No:
		add(KeyHasScheme, c.Key)
	case c.Key.HasPrefix("arn:") == value.Yes || m.OIDCProviderOf(beforeSchemeDropped(c.Key.Pieces()[0])) != nil:
		add(KeyFromARN, c.Key)
	case twoClaims().MatchString(c.Key.Suffix()):
		add(KeyHasTwoClaims, c.Key)
	}
	return faults
}

// pipelineSubjects start the subjects of GitHub and GitLab, which share a list with accounts in a role for both.
var pipelineSubjects = []string{"repo:", "project_path:"}

func valueFault(c policy.Condition, v value.Value) (TrustFaultKind, bool) {
	switch {
	case c.Claim() == "aud":
		return SubjectUnderAud, v.HasPrefix(SubjectPrefix) == value.Yes
	case v.Is(STSAudience) == value.Yes:
		return AudienceUnderSub, true
	case len(c.Written.Elements()) > 1 && value.Any(pipelineSubjects, v.HasPrefix) == value.Yes:
		return "", false
	case v.Kind() == value.Text && !canBeSubject(v.Outline("*")):
		return SubjectMalformed, true
	}
	return WildcardUnderEquals, c.Exact() && policy.HasWildcard(v)
}

// canBeSubject reports whether a pattern can match system:serviceaccount:NAMESPACE:NAME. An empty part is let pass:
// it comes from a placeholder default that callers out of sight replace.
func canBeSubject(pattern string) bool {
	const colons = 3
	wildcard := strings.IndexAny(pattern, "*?")
	if strings.Contains(pattern, "${") || pattern == "" || pattern == SubjectPrefix {
		return true
	}
	if strings.Contains(pattern, "/") || strings.Count(pattern, ":") > colons {
		return false
	}
	if wildcard < 0 {
		return strings.HasPrefix(pattern, SubjectPrefix) && strings.Count(pattern, ":") == colons
	}
	return strings.HasPrefix(pattern, SubjectPrefix) || strings.HasPrefix(SubjectPrefix, pattern[:wildcard])
}
