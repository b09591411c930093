// Package ruletest tests an area's rules against the cases in its testdata folder:
//
//	package addons_test
//
//	func TestRules(t *testing.T) { ruletest.Run(t) }
//
// go test -run 'TestRules/PART' runs the cases whose names hold PART. With -update it writes the generated parts.
//
// # A case
//
// A case is a txtar file named RULE--what.txtar. Its header has the lines "rule: ID" (or "any"), "source:", "symptom:"
// and "fix: yes" or "fix: no". Each variant is checked in memory, by all rules, on the day [Today].
//
//	common/                 files laid into every variant and into base/; a variant's own file wins
//	base/                   optional: every variant is then checked as a pull request against it
//	bad/, bad-NAME/         the rule reports, in or related to a top-level block that holds a "# want" comment
//	notice/, notice-NAME/   the rule reports, and only notices
//	ok/, ok-NAME/           the rule is silent
//	fixed/, fixed-NAME/     generated: the files of bad/ or bad-NAME/ (or else of a notice) that fixing changes
//	findings                generated: each line, severity, message and fix, or why a fix was refused
//
// With "fix: yes", fixing again and again, unsafe fixes included, must end the findings of each bad variant and keep
// its files in terraform fmt form. With "fix: no", fixing is pinned only for a variant that has a fixed folder.
// Each rule needs a bad or a notice variant, an ok one, and unless it is about syntax one named ok-unknown*.
//
// # A page
//
// Each rule has a page, RULE.md, with a line that names one of its cases:
//
//	<!-- example: CASE [BEFORE [AFTER]] -->
//
// Under it stands a generated diff from the variant BEFORE, by default the first that fails, to the variant AFTER,
// by default the fixed files or else the first ok variant.
package ruletest

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/rules"
)

// Run tests the area whose folder is the working directory.
func Run(t *testing.T) {
	for _, c := range load(t) {
		t.Run(c.Name, func(t *testing.T) {
			if c.Rule != AnyRule && !slices.ContainsFunc(rules.All(), func(r *analysis.Rule) bool { return r.ID == c.Rule }) {
				t.Fatalf("rules.All has no rule %s", c.Rule)
			}
			runCase(t, c)
		})
	}
	cases := load(t) // Again, since -update may have changed them.
	for _, rule := range rules.All() {
		own := slices.DeleteFunc(slices.Clone(cases), func(c *Case) bool { return c.Rule != rule.ID })
		// A rule without a page belongs to no area, so every area reports it.
		if _, err := os.Stat(rule.ID + ".md"); err == nil || rule.Page() == "" {
			t.Run(rule.ID+".md", func(t *testing.T) {
				checkCoverage(t, rule.ID, own)
				checkPage(t, rule.ID, own)
			})
		}
	}
}

func load(t *testing.T) []*Case {
	cases, err := Load("testdata/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	if len(cases) == 0 {
		t.Fatal("there is no testdata/*.txtar")
	}
	return cases
}

// SyntaxRules read no values, so nothing is unknown to them.
var SyntaxRules = []string{"syntax-error", "legacy-syntax", "settings-invalid"}

func checkCoverage(t *testing.T, rule string, cases []*Case) {
	var fails, works, unknown bool
	for _, c := range cases {
		for _, v := range c.Variants {
			isUnknown := strings.HasPrefix(v.Name, "ok-unknown")
			fails, works, unknown = fails || v.Kind != OK, works || v.Kind == OK && !isUnknown, unknown || isUnknown
		}
	}
	if !fails {
		t.Error("the rule has no bad or notice variant")
	}
	if !works {
		t.Error("the rule has no ok variant")
	}
	if !unknown && !slices.Contains(SyntaxRules, rule) {
		t.Error("the rule has no ok-unknown variant")
	}
}
