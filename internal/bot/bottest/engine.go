package bottest

import (
	"context"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/checks"
)

// faultLine is a line such as
//
//	name = "error:far" # more of the message
//
// The word after the colon picks the fix. With none, the value becomes "ok". "nofix" has no fix, "unsafe" an unsafe
// one, "far" appends allow_NAME to far.tf, "clash" also adds the line `shared = "ok"`, and "ignored" is ignored.
var faultLine = regexp.MustCompile(`^(\w+) = "((error|warning|notice)(?::(\w+))?)"(?: # (.*?))?\s*$`)

// Engine is a toy engine, with which a test says in one line what is found and how it is fixed.
// A name that a file sets twice is an error too.
func Engine(ctx context.Context, base, head fs.FS, opts checks.Options) (*checks.Report, error) {
	before, err := scan(ctx, base)
	if err != nil {
		return nil, err
	}
	after, err := scan(ctx, head)
	report := &checks.Report{Roots: 1}
	for _, f := range after {
		switch {
		case opts.Settings.Rules["*"] == checks.Off:
		case f.Ignore != nil:
			report.Ignored = append(report.Ignored, f)
		case slices.ContainsFunc(before, func(old checks.Finding) bool { return old.Fingerprint == f.Fingerprint }):
			report.Existing = append(report.Existing, f)
		default:
			report.Findings = append(report.Findings, f)
		}
	}
	return report, err
}

func scan(ctx context.Context, tree fs.FS) ([]checks.Finding, error) {
	var paths []string
	err := fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".tf" {
			paths = append(paths, name)
		}
		return err
	})
	if err == nil {
		err = tree.(checks.Prefetcher).Prefetch(ctx, paths)
	}
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for _, name := range paths {
		data, err := fs.ReadFile(tree, name)
		if err != nil {
			return nil, err
		}
		files[name] = string(data)
	}
	var findings []checks.Finding
	for _, name := range paths {
		findings = append(findings, scanFile(name, files[name], files["far.tf"])...)
	}
	return findings, nil
}

func scanFile(name, text, far string) []checks.Finding {
	var findings []checks.Finding
	seen := map[string]bool{}
	offset, number := 0, 0
	for line := range strings.Lines(text) {
		number++
		f := checks.Finding{Rule: "toy", Path: name, StartLine: number, EndLine: number}
		key, _, sets := strings.Cut(line, " = ")
		if m := faultLine.FindStringSubmatch(line); m != nil && !strings.Contains(far, "allow_"+key+" ") {
			f.Fingerprint, f.Severity, f.Message = key, checks.Severity(m[3]), key+" will break "+m[5]
			start := offset + len(key+` = "`)
			findings = append(findings, withFix(f, m[4], checks.Edit{Path: name, StartByte: start, EndByte: start + len(m[2]), Text: "ok"}, len(far)))
		} else if sets && seen[key] {
			f.Fingerprint, f.Severity, f.Message = "twice-"+key, checks.Error, key+" is set twice"
			findings = append(findings, f)
		}
		seen[key] = true
		offset += len(line)
	}
	return findings
}

func withFix(f checks.Finding, kind string, e checks.Edit, farEnd int) checks.Finding {
	f.Fix = &checks.Fix{Title: "Mend " + f.Fingerprint, Safe: true, Edits: []checks.Edit{e}}
	switch kind {
	case "nofix":
		f.Fix = nil
	case "ignored":
		f.Ignore = &checks.Ignore{Path: f.Path, Line: f.StartLine, Reason: f.Message, New: true}
	case "unsafe":
		f.Fix.Safe, f.Fix.Effect = false, "It restarts the pods."
	case "far":
		f.Fix.Edits[0] = checks.Edit{Path: "far.tf", StartByte: farEnd, EndByte: farEnd, Text: "allow_" + f.Fingerprint + " = true\n"}
	case "clash":
		f.Fix.Edits[0].Text = "ok\"\nshared = \"ok"
	}
	return f
}
