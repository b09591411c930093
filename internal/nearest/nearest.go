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
