package ruletest

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/report"
)

// example matches a page's marker, and the diff under it if there is one yet.
var example = regexp.MustCompile("(?m)^(<!-- example: (.+?) -->)\n(?:```diff\n(?:[-+ @\\\\].*\n|\n)*```\n)?")

func checkPage(t *testing.T, rule string, cases []*Case) {
	path := rule + ".md"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("the rule needs a page: %v", err)
	}
	if !example.Match(page) {
		t.Fatalf("%s needs a line <!-- example: CASE -->", path)
	}
	golden(t, path, example.ReplaceAllFunc(page, func(old []byte) []byte {
		match := example.FindSubmatch(old)
		diff, err := exampleDiff(cases, strings.Fields(string(match[2])))
		if err != nil {
			t.Fatalf("%s: %s: %v", path, match[1], err)
		}
		return fmt.Appendf(nil, "%s\n```diff\n%s```\n", match[1], diff)
	}))
}

// exampleDiff takes the words of a marker: a case, and optionally the variants before and after.
func exampleDiff(cases []*Case, words []string) (string, error) {
	words = append(words, "", "")
	i := slices.IndexFunc(cases, func(c *Case) bool { return c.Name == strings.TrimSuffix(words[0], ".txtar") })
	if i < 0 {
		return "", fmt.Errorf("the rule has no case named %q", words[0])
	}
	before := cases[i].pick(words[1], Bad, Notice)
	if before == nil {
		return "", fmt.Errorf("the case has no variant %s", cmp.Or(words[1], "that fails"))
	}
	if words[2] == "" && before.Fixed != nil {
		return treeDiff(before.Files, before.Files.With(before.Fixed)), nil
	}
	after := cases[i].pick(words[2], OK)
	if after == nil {
		return "", fmt.Errorf("the case has no variant %s", cmp.Or(words[2], "that works"))
	}
	return treeDiff(before.Files, after.Files), nil
}

// pick returns the variant with this name or, given no name, the first of one of the kinds.
func (c *Case) pick(name string, kinds ...Kind) *Variant {
	for _, v := range c.Variants {
		if v.Name == name || name == "" && slices.Contains(kinds, v.Kind) {
			return v
		}
	}
	return nil
}

func treeDiff(before, after Files) string {
	var diff strings.Builder
	for _, path := range slices.Sorted(maps.Keys(before.With(after))) {
		diff.WriteString(report.FileDiff(path, []byte(before[path]), []byte(after[path])))
	}
	return strings.ReplaceAll(diff.String(), "\n \n", "\n\n") // Editors strip the space of a blank line.
}
