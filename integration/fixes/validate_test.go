//go:build integration

package fixes

import (
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/ruletest"
)

var only = flag.String("cases", "", "check only the fixes of the cases whose names hold this text")

// leastValid is the share of fixed variants that Terraform must accept outright.
const leastValid = 0.98

func TestTerraformValidatesEveryFix(t *testing.T) {
	t.Parallel()
	variants, count := fixedVariants(t), map[outcome]int{}
	judgements := judge(t, variants)
	for _, name := range slices.Sorted(maps.Keys(judgements)) {
		j := judgements[name]
		count[j.outcome]++
		switch j.outcome {
		case broken:
			t.Errorf("%s: %s: %s", name, j.outcome, j.reason)
		case noWorse, skipped:
			t.Logf("%s: %s: %s", name, j.outcome, j.reason)
		}
	}
	t.Logf("of %d fixed variants, %d are valid, %d have only errors that they had before, %d were skipped and %d are broken",
		len(variants), count[valid], count[noWorse], count[skipped], count[broken])
	if share := float64(count[valid]) / float64(len(variants)); share < leastValid {
		t.Errorf("%.1f%% are valid, want at least %.0f%%: complete the cases listed above", 100*share, 100*leastValid)
	}
}

type outcome string

const (
	valid   outcome = "valid"
	noWorse outcome = "invalid before the fix too"
	skipped outcome = "skipped"
	broken  outcome = "broken by the fix"
)

type judgement struct {
	outcome outcome
	reason  string
}

// judge validates each variant after its fix, and those with errors before it too.
func judge(t *testing.T, variants []*ruletest.Variant) map[string]judgement {
	t.Helper()
	fixed, suspects := map[string]ruletest.Files{}, map[string]ruletest.Files{}
	for _, v := range variants {
		fixed[nameOf(v)] = v.Files.With(v.Fixed)
	}
	after := validate(t, fixed)
	for _, v := range variants {
		if len(after[nameOf(v)].errors) > 0 {
			suspects[nameOf(v)] = v.Files
		}
	}
	before := validate(t, suspects)
	judgements := map[string]judgement{}
	for name := range after {
		judgements[name] = compare(before[name], after[name])
	}
	return judgements
}

func compare(before, after verdict) judgement {
	if after.skipped != nil {
		return judgement{skipped, after.skipped.Error()}
	}
	if len(after.errors) == 0 {
		return judgement{outcome: valid}
	}
	old := map[string]int{}
	for _, d := range before.errors {
		old[d.String()]++
	}
	var all []string
	for _, d := range after.errors {
		if old[d.String()]--; old[d.String()] < 0 {
			return judgement{broken, d.String() + "\n" + d.Snippet.Code}
		}
		all = append(all, d.String())
	}
	return judgement{noWorse, strings.Join(all, "\n")}
}

func fixedVariants(t *testing.T) (variants []*ruletest.Variant) {
	t.Helper()
	cases, err := ruletest.All()
	must(t, err)
	for _, c := range cases {
		for _, v := range c.Variants {
			if len(v.Fixed) > 0 && strings.Contains(c.Name, *only) {
				variants = append(variants, v)
			}
		}
	}
	if len(variants) == 0 {
		t.Fatal("no case has a fix")
	}
	return variants
}

// nameOf is also a name for a module.
func nameOf(v *ruletest.Variant) string {
	return strings.ReplaceAll(v.Case.Name+"--"+v.Name, ".", "_")
}
