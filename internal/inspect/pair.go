package inspect

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/fault"
)

// pairs maps a fault of the head to the same fault in the base.
type pairs map[*fault.Fault]*fault.Fault

// pair matches faults by their keys. One of the base that is then left over stands for at most one of the head that
// differs from it only by a rename.
func pair(base, head []*fault.Fault, changedPaths []string) pairs {
	worst := map[fault.Key]*fault.Fault{}
	for _, f := range base {
		for _, key := range f.Keys() {
			if worst[key] == nil || f.WorseThan(worst[key]) {
				worst[key] = f
			}
		}
	}
	paired, standing := pairs{}, map[fault.Key]bool{}
	for _, f := range head {
		for _, key := range f.Keys() {
			if paired[f] == nil && worst[key] != nil {
				paired[f], standing[worst[key].Key()] = worst[key], true
			}
		}
	}
	gone := map[fault.Key][]*fault.Fault{}
	for _, f := range base {
		// Text that is merely no longer called has not been renamed.
		if !standing[f.Key()] && (!f.InText() || slices.Contains(changedPaths, f.At.Hops[0].Filename)) {
			gone[f.Nameless()] = append(gone[f.Nameless()], f)
		}
	}
	for _, f := range head {
		if len(gone) == 0 || paired[f] != nil {
			continue
		}
		if key := f.Nameless(); len(gone[key]) > 0 {
			paired[f], gone[key] = gone[key][0], gone[key][1:]
		}
	}
	return paired
}
