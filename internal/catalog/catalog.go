// Package catalog finds rules by the names that users give them.
package catalog

import (
	"fmt"
	"path"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/nearest"
	"github.com/ekscheck/ekscheck/rules"
)

// Matches reports whether a rule's id is, or fits, the pattern.
func Matches(pattern, id string) bool {
	matched, _ := path.Match(pattern, id) // A malformed glob matches nothing.
	return matched
}

// Find returns the rules that an id or a glob names. If there is none, the error gives the nearest id.
func Find(pattern string) ([]*analysis.Rule, error) {
	var found []*analysis.Rule
	var ids []string
	for _, rule := range rules.All() {
		if ids = append(ids, rule.ID); Matches(pattern, rule.ID) {
			found = append(found, rule)
		}
	}
	if found == nil {
		return nil, fmt.Errorf("unknown rule %q; the nearest is %q", pattern, nearest.Match(pattern, ids))
	}
	return found, nil
}
