// Package nearest guesses what a mistyped name was meant to be.
package nearest

import "github.com/agext/levenshtein"

// Match returns the candidate that is most like name, or "" when there are no candidates.
func Match(name string, candidates []string) string {
	best, bestScore := "", -1.0
	for _, c := range candidates {
		if score := levenshtein.Match(name, c, nil); score > bestScore {
			best, bestScore = c, score
		}
	}
	return best
}

// Typo returns the candidate that is within two edits of name, or "" unless there is exactly one.
func Typo(name string, candidates []string) string {
	found := ""
	for _, c := range candidates {
		if !Within(2, name, c) {
			continue
		}
		if found != "" {
			return ""
		}
		found = c
	}
	return found
}

// Within reports whether that many edits, or fewer, turn one name into the other.
func Within(edits int, a, b string) bool { return levenshtein.Distance(a, b, nil) <= edits }
