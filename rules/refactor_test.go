package rules_test

import (
	"testing"

	"github.com/ekscheck/ekscheck/internal/ruletest"
	"github.com/ekscheck/ekscheck/internal/ruletest/rewrite"
)

// A pull request that only rearranges a faulty root is not blamed for its faults.
func TestARefactoringBringsNothingNew(t *testing.T) {
	refactorings := []namedRewrite{
		{"to locals", rewrite.ToLocals, []string{"provider-cluster-lookup"}},
		{"to defaults", rewrite.ToDefaults, nil},
		{"to a var file", rewrite.ToVarFile, nil},
		{"scattered", rewrite.Scatter, nil},
		{"renamed and moved", rewrite.RenameAndMove, nil},
		{"moved into a module", rewrite.MoveIntoModule, nil},
		{"moved to a folder", rewrite.IntoFolder, nil},
		{"run by Terragrunt", rewrite.UnderTerragrunt, nil},
	}
	eachVariant(t, func(t *testing.T, v *ruletest.Variant) {
		if readsText(v.Case) {
			return
		}
		for r, random := range someOf(refactorings, v) {
			if head, applies := r.apply(v.Files, random); applies {
				if found := r.relevant(outcome(t, *v.Case, v.Files, head)); len(found) > 0 {
					t.Errorf("%s, %s: %q", v.Name, r.name, found)
				}
			}
		}
	})
}
