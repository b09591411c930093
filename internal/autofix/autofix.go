// Package autofix applies a tree's fixes in memory, round after round, until none applies.
package autofix

import (
	"context"
	"io/fs"
	"maps"
	"slices"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// maxAttempts ends a run in which fixes undo one another.
const maxAttempts = 20

// Result is what fixing did.
type Result struct {
	// Files holds the new content of each file that changed.
	Files map[string][]byte
	// Fixed holds the findings whose fixes were applied, each as it stood in its round.
	Fixed []checks.Finding
	// Report is the report on the fixed tree.
	Report *checks.Report
}

// Run fixes the findings that checks.Run reports as new. It applies unsafe fixes only if asked.
func Run(ctx context.Context, base, head fs.FS, opts checks.Options, unsafe bool) (*Result, error) {
	opts.AllFixes = true // Those that are held back would use up the limit in every round.
	check := func(tree fs.FS) (*checks.Report, error) { return checks.Run(ctx, base, tree, opts) }
	return run(head, check, unsafe)
}

func run(head fs.FS, check func(fs.FS) (*checks.Report, error), unsafe bool) (*Result, error) {
	first, err := check(head)
	if err != nil {
		return nil, err
	}
	state := &Result{Files: map[string][]byte{}, Report: first}
	attempts := map[string]int{}
	for {
		batch := compatible(state.Report.Findings, func(f checks.Finding) bool {
			return f.Fix != nil && (f.Fix.Safe || unsafe) && attempts[f.Fingerprint] < maxAttempts
		})
		if len(batch) == 0 {
			return state, nil
		}
		next, err := state.apply(head, batch, check)
		// Each fix was verified alone. Where some disagree, the first half goes ahead and the rest are made afresh.
		for err == nil && len(batch) > 1 && (next.unparsable(batch) || Worsened(state.Report, next.Report, batch)) {
			batch = batch[:len(batch)/2]
			next, err = state.apply(head, batch, check)
		}
		if err != nil {
			return nil, err
		}
		for _, f := range batch {
			attempts[f.Fingerprint]++
		}
		state = next
	}
}

// compatible picks the wanted findings whose fixes can be made together.
func compatible(findings []checks.Finding, wanted func(checks.Finding) bool) []checks.Finding {
	var batch []checks.Finding
	var taken []edit.Edit
	for _, f := range findings {
		if !wanted(f) {
			continue
		}
		edits := Edits(f.Fix)
		if !slices.ContainsFunc(edits, func(e edit.Edit) bool { return conflicts(e, taken) }) {
			batch, taken = append(batch, f), append(taken, edits...)
		}
	}
	return batch
}

// conflicts also keeps apart two insertions at one place: they could set one argument twice.
func conflicts(e edit.Edit, taken []edit.Edit) bool {
	return slices.ContainsFunc(taken, func(other edit.Edit) bool {
		return e != other && (e.Overlaps(other) || e.Path == other.Path && e.Start == other.Start)
	})
}

func (r *Result) apply(head fs.FS, batch []checks.Finding, check func(fs.FS) (*checks.Report, error)) (*Result, error) {
	edited, err := Apply(Overlay(head, r.Files), editsOf(batch))
	if err != nil {
		return nil, err
	}
	next := &Result{Files: maps.Clone(r.Files), Fixed: slices.Concat(r.Fixed, batch)}
	maps.Copy(next.Files, edited)
	next.Report, err = check(Overlay(head, next.Files))
	return next, err
}

// unparsable looks for itself, since the report may be narrowed to other rules.
func (r *Result) unparsable(batch []checks.Finding) bool {
	for path := range edit.ByPath(editsOf(batch)) {
		if terraform.IsHCL(path) && terraform.Parse(path, r.Files[path]).Body == nil {
			return true
		}
	}
	return false
}

func editsOf(batch []checks.Finding) []edit.Edit {
	var edits []edit.Edit
	for _, f := range batch {
		edits = append(edits, Edits(f.Fix)...)
	}
	return edits
}

// Worsened reports whether a batch of fixes brought an error or a warning that none of them announced.
func Worsened(before, after *checks.Report, batch []checks.Finding) bool {
	known, announced := map[string]bool{}, map[string]bool{}
	for _, f := range before.Findings {
		known[f.Fingerprint] = true
	}
	for _, f := range batch {
		for _, rule := range f.Fix.Uncovers {
			announced[rule] = true
		}
	}
	return slices.ContainsFunc(after.Findings, func(f checks.Finding) bool {
		return f.Severity.AtLeast(checks.Warning) && !known[f.Fingerprint] && !announced[f.Rule]
	})
}
