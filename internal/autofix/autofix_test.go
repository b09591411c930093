package autofix

import (
	"io/fs"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/ekscheck/ekscheck/checks"
)

// rewrite is a rule whose fix replaces the first match of a pattern.
type rewrite struct{ pattern, text string }

func fixWith(t *testing.T, code string, rules ...rewrite) string {
	t.Helper()
	check := func(tree fs.FS) (*checks.Report, error) {
		src, err := fs.ReadFile(tree, "main.tf")
		report := &checks.Report{}
		for _, rule := range rules {
			at := regexp.MustCompile(rule.pattern).FindSubmatchIndex(src)
			if at == nil {
				continue
			}
			f := checks.Finding{Rule: rule.pattern, Fingerprint: rule.pattern, Severity: checks.Error}
			if rule.text != "" {
				f.Fix = &checks.Fix{Safe: true, Edits: []checks.Edit{{Path: "main.tf", StartByte: at[2], EndByte: at[3], Text: rule.text}}}
			}
			report.Findings = append(report.Findings, f)
		}
		return report, err
	}
	result, err := run(fstest.MapFS{"main.tf": {Data: []byte(code)}}, check, false)
	if err != nil {
		t.Fatal(err)
	}
	return string(result.Files["main.tf"])
}

func TestOverlappingFixesTakeTurns(t *testing.T) {
	if got := fixWith(t, "a = 11\n", rewrite{`(a = 1)`, "b = 1"}, rewrite{`(11)`, "22"}); got != "b = 22\n" {
		t.Errorf("got %q", got)
	}
}

func TestFixesThatBreakTheSyntaxTogetherAreNotBothMade(t *testing.T) {
	got := fixWith(t, "a = 1\nb = 1\n", rewrite{`^(a) = 1\nb`, "x"}, rewrite{`^a = 1\n(b)`, "x"})
	if got != "x = 1\nb = 1\n" {
		t.Errorf("got %q", got)
	}
}

func TestFixesThatCauseAFaultTogetherAreNotBothMade(t *testing.T) {
	got := fixWith(t, "a = 1\nb = 1\n", rewrite{`a = (1)\nb = 1`, "2"}, rewrite{`a = 1\nb = (1)`, "2"}, rewrite{`a = 2\nb = (2)`, ""})
	if got != "a = 2\nb = 1\n" {
		t.Errorf("got %q", got)
	}
}

func TestFixesThatUndoEachOtherEnd(t *testing.T) {
	if got := fixWith(t, "a = 1\n", rewrite{`(1)`, "2"}, rewrite{`(2)`, "1"}); got != "a = 1\n" {
		t.Errorf("got %q", got)
	}
}
