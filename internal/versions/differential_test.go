package versions_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	goversion "github.com/hashicorp/go-version"

	"github.com/ekscheck/ekscheck/internal/versions"
)

// Terraform checks module constraints with go-version, which can only test one version at a time.
func TestModuleRangesAgreeWithGoVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // Seeded, so that a failure repeats.
	for range 500 {
		constraint := randomConstraint(random)
		ours, _ := versions.ParseModuleRange(constraint)
		theirs := goversion.MustConstraints(goversion.NewConstraint(constraint))
		var below, past bool
		for n := range 4 * 4 * 8 {
			v := fmt.Sprintf("%d.%d.%d", n/32, n/8%4, n%8)
			admitted := theirs.Check(goversion.Must(goversion.NewVersion(v)))
			if ours.Allows(versions.MustParse(v)) != admitted {
				t.Fatalf("%q admits %s: want %v", constraint, v, admitted)
			}
			below = below || admitted && n < 32
			past = past || admitted && n >= 32
		}
		got := [4]bool{ours.Empty(), ours.Reaches("1"), ours.Below("1"), ours.AtLeast("1")}
		if want := [4]bool{!below && !past, past, below && !past, past && !below}; got != want {
			t.Fatalf("%q: Empty, Reaches, Below and AtLeast are %v, want %v", constraint, got, want)
		}
	}
}

func randomConstraint(random *rand.Rand) string {
	operators := []string{"", "=", "!=", ">", ">=", "<", "<=", "~>"}
	terms := make([]string, 1+random.IntN(3))
	for i := range terms {
		terms[i] = fmt.Sprintf("%s %d", operators[random.IntN(len(operators))], random.IntN(3))
		for range random.IntN(3) {
			terms[i] += fmt.Sprintf(".%d", random.IntN(3))
		}
	}
	return strings.Join(terms, ",")
}
