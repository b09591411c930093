package checks

import (
	"cmp"
	"path"
	"slices"

	"github.com/ekscheck/ekscheck/internal/inspect"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

func (r *run) notChecked(jobs []inspect.Job) []NotChecked {
	list := []NotChecked{}
	add := func(skips []terraform.Skip, isGap bool) {
		for _, skip := range skips {
			if !r.Settings.excludes(skip.Path) {
				blocking := isGap && r.base != nil && !r.wasEncrypted(skip)
				list = append(list, NotChecked{Path: skip.Path, Reason: skip.Reason, Blocking: blocking})
			}
		}
	}
	checked := map[string]bool{}
	for _, job := range jobs {
		result := r.results[job.ID()]
		add(result.Gaps, true)
		add(result.Unseen, false)
		checked[job.Dir] = true
		for _, file := range result.Files {
			checked[path.Dir(file)] = true
		}
	}
	add(r.overLimit, true)
	// Finding the roots reads all over the tree, and what it skipped may have nothing to do with this run.
	add(slices.DeleteFunc(r.head.Skipped(), func(skip terraform.Skip) bool {
		inScope := r.inPath(skip.Path) && (r.base == nil || r.inspector.Change.Has(skip.Path))
		return !inScope && !checked[path.Dir(skip.Path)] && slices.Contains(r.skippedEarly, skip)
	}), true)
	slices.SortStableFunc(list, func(a, b NotChecked) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Reason, b.Reason)) })
	return slices.Compact(list)
}

// wasEncrypted reports whether a file is encrypted in the base too. That is its owners' choice, which would otherwise
// fail every change to its root. A file that only now looks encrypted may be hiding a fault.
func (r *run) wasEncrypted(skip terraform.Skip) bool {
	return skip.Encrypted() && slices.Contains(r.base.Skipped(), skip)
}
