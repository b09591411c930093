package checks

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ekscheck/ekscheck/internal/fault"
	"github.com/ekscheck/ekscheck/internal/inspect"
)

// entry is a finding with the faults behind it, the worst first.
type entry struct {
	Finding
	faults []*fault.Fault
}

func (r *run) addFindings(ctx context.Context, report *Report, jobs []inspect.Job) {
	var fresh, existing, ignored []*entry
	for _, faults := range r.groups(jobs) {
		e := r.describe(answerable(faults))
		switch first := e.faults[0]; {
		case !r.reports(e):
		case first.Ignored():
			ignored = append(ignored, e)
		case first.Existing:
			existing = append(existing, e)
		default:
			fresh = append(fresh, e)
		}
	}
	fresh = arranged(fresh)
	r.addFixes(ctx, fresh)
	report.Findings = append(r.brokenSettings(), findingsOf(fresh)...)
	report.Existing, report.Ignored = findingsOf(arranged(existing)), findingsOf(arranged(ignored))
}

// groups gathers the faults of all jobs by fingerprint, and apart from those the ones that are ignored.
func (r *run) groups(jobs []inspect.Job) [][]*fault.Fault {
	type key struct {
		fingerprint string
		ignored     bool
	}
	var groups [][]*fault.Fault
	index := map[key]int{}
	for _, job := range jobs {
		for _, f := range r.results[job.ID()].Faults {
			k := key{f.Fingerprint, f.Ignored()}
			if _, seen := index[k]; !seen {
				index[k], groups = len(groups), append(groups, nil)
			}
			groups[index[k]] = append(groups[index[k]], f)
		}
	}
	return groups
}

// answerable returns the faults that the change brings, or all if it brings none.
func answerable(faults []*fault.Fault) []*fault.Fault {
	brought := slices.DeleteFunc(slices.Clone(faults), func(f *fault.Fault) bool {
		return f.Ignored() && !f.NewIgnore || !f.Ignored() && f.Existing
	})
	if len(brought) == 0 {
		return faults
	}
	return brought
}

func (r *run) reports(e *entry) bool {
	block := e.faults[0].Block.Filename
	inPath := r.inPath(e.Root) || r.inPath(e.Path) || r.inPath(block)
	return e.Severity != Off && inPath && !r.Settings.excludes(e.Path) && !r.Settings.excludes(block)
}

// arranged sorts entries by place. A fault of syntax is the file's own, so it stays once however many roots read that.
func arranged(entries []*entry) []*entry {
	byPlace := func(a, b *entry) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.StartLine-b.StartLine, a.StartColumn-b.StartColumn, cmp.Compare(a.Rule, b.Rule))
	}
	slices.SortStableFunc(entries, byPlace)
	return slices.CompactFunc(entries, func(a, b *entry) bool {
		return byPlace(a, b) == 0 && a.Message == b.Message && a.faults[0].Block.Filename == ""
	})
}

func findingsOf(entries []*entry) []Finding {
	findings := make([]Finding, len(entries))
	for i, e := range entries {
		findings[i] = e.Finding
	}
	return findings
}

// brokenSettings returns the finding for a change that leaves the settings file invalid.
func (r *run) brokenSettings() []Finding {
	const rule = "settings-invalid"
	if !r.inspector.Change.Has(SettingsPath) || !r.selects(rule) {
		return []Finding{}
	}
	file, ok := r.head.File(SettingsPath)
	if !ok {
		return []Finding{}
	}
	_, err := ParseSettings(file.Bytes)
	bad, invalid := errors.AsType[*settingsError](err)
	if !invalid {
		return []Finding{}
	}
	return []Finding{{
		Rule: rule, Severity: Error, Path: file.Path, StartLine: bad.line, EndLine: bad.line, StartColumn: 1,
		Message: "the settings are invalid, so the defaults will apply once this is merged: " + bad.cause,
		Address: SettingsPath, Fingerprint: fault.Fingerprint(rule, "", SettingsPath),
		Environments: []string{}, Related: []Note{},
	}}
}
