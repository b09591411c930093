package rules_test

import (
	"flag"
	"fmt"
	"hash/fnv"
	"iter"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/ruletest"
	"github.com/ekscheck/ekscheck/internal/ruletest/rewrite"
)

var rewriteCount = flag.Int("rewrites", 2, "how many of the rewrites to try on each variant")

func eachVariant(t *testing.T, test func(*testing.T, *ruletest.Variant)) {
	cases, err := ruletest.All()
	if err != nil || len(cases) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			for _, v := range c.Variants {
				test(t, v)
			}
		})
	}
}

// outcome lists the rule and severity of each finding.
func outcome(t *testing.T, c ruletest.Case, base, head ruletest.Files) []string {
	c.Base = base
	report, err := c.Check(t.Context(), head)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, f := range report.Findings {
		found = append(found, fmt.Sprint(f.Rule, " ", f.Severity))
	}
	slices.Sort(found)
	return found
}

type namedRewrite struct {
	name  string
	apply rewrite.Rewrite
	// except holds the rules for which the rewrite does change the meaning.
	except []string
}

func (r namedRewrite) relevant(findings []string) []string {
	return slices.DeleteFunc(slices.Clone(findings), func(finding string) bool { return slices.Contains(r.except, strings.Fields(finding)[0]) })
}

// readsText reports whether a case's rule is about the very spelling that a rewrite changes.
func readsText(c *ruletest.Case) bool { return slices.Contains(ruletest.SyntaxRules, c.Rule) }

// someOf yields the rewrites to try on a variant, which are the same in every run.
func someOf[T any](rewrites []T, v *ruletest.Variant) iter.Seq2[T, *rand.Rand] {
	seed := fnv.New64a()
	_, _ = seed.Write([]byte(v.Case.Name + v.Name))
	return func(yield func(T, *rand.Rand) bool) {
		for _, i := range rand.New(rand.NewPCG(seed.Sum64(), 0)).Perm(len(rewrites))[:min(*rewriteCount, len(rewrites))] {
			if !yield(rewrites[i], rand.New(rand.NewPCG(seed.Sum64(), uint64(i)))) {
				return
			}
		}
	}
}

func TestRewritesKeepTheFindings(t *testing.T) {
	rewrites := []namedRewrite{
		// Terraform defers a lookup that refers straight to a resource, and not one that goes through a local.
		{"to locals", rewrite.ToLocals, []string{"provider-cluster-lookup"}},
		// A default may be overridden out of sight.
		{"to defaults", rewrite.ToDefaults, []string{"version-end-of-support"}},
		{"to a var file", rewrite.ToVarFile, nil},
		{"into a module", rewrite.IntoModule, nil},
		{"renamed", rewrite.Rename, nil},
		{"scattered", rewrite.Scatter, nil},
	}
	eachVariant(t, func(t *testing.T, v *ruletest.Variant) {
		if readsText(v.Case) {
			return
		}
		original := outcome(t, *v.Case, v.Case.Base, v.Files)
		for r, random := range someOf(rewrites, v) {
			head, applies := r.apply(v.Files, random)
			base := v.Case.Base
			if base != nil && applies {
				base, applies = r.apply(base, random)
			}
			if !applies {
				continue
			}
			want, got := r.relevant(original), r.relevant(outcome(t, *v.Case, base, head))
			if !slices.Equal(got, want) {
				t.Errorf("%s, %s: got %q, want %q\n%v", v.Name, r.name, got, want, head)
			}
		}
	})
}

// A file with CRLF, a byte order mark and no final newline gives the same findings, and its fix keeps all three.
func TestSavedFormKeepsFindingsAndFixes(t *testing.T) {
	eachVariant(t, func(t *testing.T, v *ruletest.Variant) {
		saved := *v.Case
		saved.Base = asSaved(saved.Base)
		if got, want := outcome(t, saved, saved.Base, asSaved(v.Files)), outcome(t, *v.Case, v.Case.Base, v.Files); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", v.Name, got, want)
		}
		if len(v.Fixed) == 0 {
			return
		}
		fixed, err := saved.Fix(t.Context(), asSaved(v.Files))
		if err != nil {
			t.Fatal(err)
		}
		for file, want := range asSaved(v.Fixed) {
			// A file of one line, without its newline, does not show which line ending it would use.
			if fixed[file] != want && strings.Contains(asSaved(v.Files)[file], "\r\n") {
				t.Errorf("%s: fixed %s is\n%q, want\n%q", v.Name, file, fixed[file], want)
			}
		}
	})
}

func asSaved(files ruletest.Files) ruletest.Files {
	if files == nil {
		return nil
	}
	saved := files.With(nil)
	for name, text := range files {
		if slices.Contains([]string{".tf", ".tfvars", ".hcl"}, path.Ext(name)) {
			saved[name] = "\ufeff" + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\r\n")
		}
	}
	return saved
}
