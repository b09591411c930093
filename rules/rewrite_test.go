package rules_test

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/ruletest"
	"github.com/ekscheck/ekscheck/internal/ruletest/rewrite"
)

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

// outcome lists the rule and severity of each finding, leaving out the rules in except.
func outcome(t *testing.T, c ruletest.Case, base, head ruletest.Files, except []string) []string {
	c.Base = base
	report, err := c.Check(t.Context(), head)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, f := range report.Findings {
		if !slices.Contains(except, f.Rule) {
			found = append(found, fmt.Sprint(f.Rule, " ", f.Severity))
		}
	}
	slices.Sort(found)
	return found
}

func TestRewritesKeepTheFindings(t *testing.T) {
	rewrites := []struct {
		name  string
		apply rewrite.Rewrite
		// except holds the rules for which the rewrite does change the meaning.
		except []string
	}{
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
		// These rules are about the very spelling that a rewrite changes.
		if v.Case.Rule == "syntax-error" || v.Case.Rule == "legacy-syntax" {
			return
		}
		seed := fnv.New64a()
		_, _ = seed.Write([]byte(v.Case.Name + v.Name))
		for _, r := range rewrites {
			random := rand.New(rand.NewPCG(seed.Sum64(), 0))
			head, applies := r.apply(v.Files, random)
			base := v.Case.Base
			if base != nil && applies {
				base, applies = r.apply(base, random)
			}
			if !applies {
				continue
			}
			want, got := outcome(t, *v.Case, v.Case.Base, v.Files, r.except), outcome(t, *v.Case, base, head, r.except)
			if !slices.Equal(got, want) {
				t.Errorf("%s, %s: got %q, want %q", v.Name, r.name, got, want)
				t.Logf("%v", head)
			}
		}
	})
}

// A file as people save it gives the same findings, and its fix keeps its form.
func TestSavedFormsKeepFindingsAndFixes(t *testing.T) {
	forms := map[string]func(string) string{
		"CRLF":             func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"BOM":              func(text string) string { return "\ufeff" + text },
		"no final newline": func(text string) string { return strings.TrimRight(text, "\n") },
	}
	eachVariant(t, func(t *testing.T, v *ruletest.Variant) {
		want := outcome(t, *v.Case, v.Case.Base, v.Files, nil)
		for name, form := range forms {
			saved := *v.Case
			saved.Base = inForm(saved.Base, form)
			if got := outcome(t, saved, saved.Base, inForm(v.Files, form), nil); !slices.Equal(got, want) {
				t.Errorf("%s, %s: got %q, want %q", v.Name, name, got, want)
			}
			if len(v.Fixed) == 0 {
				continue
			}
			fixed, err := saved.Fix(t.Context(), inForm(v.Files, form))
			if err != nil {
				t.Fatal(err)
			}
			for file, want := range inForm(v.Fixed, form) {
				if fixed[file] != want {
					t.Errorf("%s, %s: fixed %s is\n%q, want\n%q", v.Name, name, file, fixed[file], want)
				}
			}
		}
	})
}

func inForm(files ruletest.Files, form func(string) string) ruletest.Files {
	if files == nil {
		return nil
	}
	saved := files.With(nil)
	for name, text := range files {
		if slices.Contains([]string{".tf", ".tfvars", ".hcl"}, path.Ext(name)) {
			saved[name] = form(text)
		}
	}
	return saved
}
