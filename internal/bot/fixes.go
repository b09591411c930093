package bot

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/autofix"
	"github.com/ekscheck/ekscheck/internal/edit"
)

// compatible returns fixes that work together, keeping the earlier of two that clash. Two can clash without
// sharing a line, as by adding the same argument to a block.
func (t *task) compatible(ctx context.Context, a *analysis, findings []checks.Finding) ([]checks.Finding, error) {
	if len(findings) <= 1 {
		return findings, nil
	}
	return t.extend(ctx, a, findings[:1], findings[1:])
}

// extend adds to kept as many of the candidates as it can. It halves them at a clash, to spare runs of the engine.
func (t *task) extend(ctx context.Context, a *analysis, kept, candidates []checks.Finding) ([]checks.Finding, error) {
	all := slices.Concat(kept, candidates)
	works, err := t.workTogether(ctx, a, all)
	switch {
	case err != nil:
		return nil, err
	case works:
		return all, nil
	case len(candidates) == 1:
		return kept, nil
	}
	half := len(candidates) / 2
	if kept, err = t.extend(ctx, a, kept, candidates[:half]); err != nil {
		return nil, err
	}
	return t.extend(ctx, a, kept, candidates[half:])
}

// workTogether reports whether the fixes, all applied, cause no error or warning that none of them announces.
func (t *task) workTogether(ctx context.Context, a *analysis, findings []checks.Finding) (bool, error) {
	files, err := fixedFiles(a.head, findings)
	if errors.Is(err, edit.ErrOverlap) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	after, err := t.runEngine(ctx, a, autofix.Overlay(a.head, files))
	if err != nil {
		return false, err
	}
	return !autofix.Worsened(a.report, after, findings), nil
}

// fixedFiles returns the files that the findings' fixes change, with all of them applied.
func fixedFiles(head fs.FS, findings []checks.Finding) (map[string][]byte, error) {
	var edits []edit.Edit
	for _, f := range findings {
		own := autofix.Edits(f.Fix)
		// Apply would make an edit that two fixes share only once, but two suggestions make it twice.
		if slices.ContainsFunc(own, func(e edit.Edit) bool { return slices.Contains(edits, e) }) {
			return nil, edit.ErrOverlap
		}
		edits = append(edits, own...)
	}
	return autofix.Apply(head, edits)
}
