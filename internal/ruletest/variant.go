package ruletest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"golang.org/x/tools/txtar"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/inspect"
)

// caseRun is one run of a case, and the generated sections that it should have.
type caseRun struct {
	*Case
	t testing.TB
	// firedOnOK holds the rules that report on the variants that work.
	firedOnOK map[string]bool
	findings  strings.Builder
	fixed     []txtar.File
}

func runCase(t testing.TB, c *Case) {
	r := &caseRun{Case: c, t: t, firedOnOK: map[string]bool{}}
	for _, kind := range []Kind{OK, Bad, Notice} {
		for _, v := range c.Variants {
			if v.Kind == kind {
				r.run(v)
			}
		}
	}
	if !t.Failed() {
		r.compareSections()
	}
}

func (r *caseRun) run(v *Variant) {
	report := r.check(v.Name, v.Files)
	found := r.own(report)
	switch {
	case v.Kind == OK:
		for _, f := range report.Findings {
			r.firedOnOK[f.Rule] = true
			if f.Rule == r.Rule {
				r.t.Errorf("false alarm:\n%s", describe(v.Name, f))
			}
		}
		return
	case len(found) == 0:
		r.t.Errorf("%s: missed; reported instead:\n%s", v.Name, describe(v.Name, slices.Concat(report.Findings, report.Existing)...))
		return
	case v.Kind == Notice && slices.ContainsFunc(found, func(f checks.Finding) bool { return f.Severity != checks.Notice }):
		r.t.Errorf("%s: wanted only notices:\n%s", v.Name, describe(v.Name, found...))
	case v.Kind == Bad && !slices.ContainsFunc(found, func(f checks.Finding) bool { return pointsAt(f, v.wanted) }):
		r.t.Errorf("%s: reported in no block that has a \"# want\":\n%s", v.Name, describe(v.Name, found...))
	}
	if r.Rule != AnyRule {
		r.findings.WriteString(describe(v.Name, found...))
	}
	if v.fixedFolder() != "" && (r.Fixable || v.Fixed != nil) {
		r.fix(v)
	}
}

// own returns the findings that the case is about.
func (r *caseRun) own(report *checks.Report) []checks.Finding {
	return slices.DeleteFunc(slices.Clone(report.Findings), func(f checks.Finding) bool {
		if r.Rule == AnyRule {
			return r.firedOnOK[f.Rule]
		}
		return f.Rule != r.Rule
	})
}

func (r *caseRun) check(name string, files Files) *checks.Report {
	report, err := r.Check(r.t.Context(), files)
	if err != nil {
		r.t.Fatalf("%s: %v", name, err)
	}
	for _, n := range report.NotChecked {
		if strings.HasPrefix(n.Reason, inspect.PanicPrefix) {
			r.t.Errorf("%s: %s: %s", name, n.Path, n.Reason)
		}
	}
	return report
}

func (r *caseRun) fix(v *Variant) {
	changed, err := r.Fix(r.t.Context(), v.Files)
	if err != nil {
		r.t.Fatalf("%s: %v", v.Name, err)
	}
	if left := r.own(r.check(v.fixedFolder(), v.Files.With(changed))); len(left) > 0 && v.Kind == Bad && r.Fixable {
		r.t.Errorf("%s: still reported after fixing %d files:\n%s", v.Name, len(changed), describe(v.Name, left...))
	}
	for _, path := range slices.Sorted(maps.Keys(changed)) {
		if isFormatted(path, v.Files[path]) && !isFormatted(path, changed[path]) {
			r.t.Errorf("%s: the fix takes %s out of terraform fmt form:\n%s", v.Name, path, changed[path])
		}
		r.fixed = append(r.fixed, txtar.File{Name: v.fixedFolder() + "/" + path, Data: []byte(changed[path])})
	}
}

func isFormatted(path, text string) bool {
	return (strings.HasSuffix(path, ".tf") || strings.HasSuffix(path, ".tfvars")) && string(hclwrite.Format([]byte(text))) == text
}

// describe writes findings as the findings section holds them.
func describe(folder string, findings ...checks.Finding) string {
	var out strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&out, "%s/%s:%d: %s: %s [%s]\n", folder, f.Path, f.StartLine, f.Severity, f.Message, f.Rule)
		switch {
		case f.FixRefused != "":
			fmt.Fprintf(&out, "  no fix: %s\n", f.FixRefused)
		case f.Fix != nil && f.Fix.Safe:
			fmt.Fprintf(&out, "  fix: %s\n", f.Fix.Title)
		case f.Fix != nil:
			fmt.Fprintf(&out, "  fix (unsafe): %s; %s\n", f.Fix.Title, f.Fix.Effect)
		}
	}
	return out.String()
}

// compareSections holds the case's file to its written sections, followed by the generated ones.
func (r *caseRun) compareSections() {
	sections := slices.DeleteFunc(slices.Clone(r.archive.Files), func(f txtar.File) bool {
		return f.Name == "findings" || strings.HasPrefix(f.Name, "fixed")
	})
	sections = append(sections, r.fixed...)
	if r.findings.Len() > 0 {
		sections = append(sections, txtar.File{Name: "findings", Data: []byte(r.findings.String())})
	}
	golden(r.t, r.path, txtar.Format(&txtar.Archive{Comment: r.archive.Comment, Files: sections}))
}
