package inspect

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/fault"
)

// pairs maps a fault of the head to the same fault in the base.
type pairs map[*fault.Fault]*fault.Fault

// pair matches faults by their keys. One of the base that is then left over stands for at most one of the head that
// differs from it only by an instance key or a rename.
func pair(base, head []*fault.Fault, changedPaths []string, headIncomplete bool) pairs {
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
	gone := slices.DeleteFunc(slices.Clone(base), func(f *fault.Fault) bool {
		// Text that is merely no longer called has not been renamed.
		return standing[f.Key()] || f.InText() && !slices.Contains(changedPaths, f.At.Hops[0].Filename)
	})
	gone = paired.matchBy((*fault.Fault).Keyless, gone, head)
	gone = paired.matchBy((*fault.Fault).Nameless, gone, head)
	if headIncomplete { // A cause reads otherwise when a value in it is lost with a file that does not parse.
		paired.matchBy((*fault.Fault).Causeless, gone, head)
	}
	return paired
}

// matchBy gives each fault that is gone to at most one of the head that has none yet. It returns the rest.
func (paired pairs) matchBy(keyOf func(*fault.Fault) fault.Key, gone, head []*fault.Fault) []*fault.Fault {
	if len(gone) == 0 {
		return nil
	}
	waiting, taken := map[fault.Key][]*fault.Fault{}, map[*fault.Fault]bool{}
	for _, f := range gone {
		key := keyOf(f)
		waiting[key] = append(waiting[key], f)
	}
	for _, f := range head {
		if paired[f] != nil {
			continue
		}
		if key := keyOf(f); len(waiting[key]) > 0 {
			paired[f], waiting[key] = waiting[key][0], waiting[key][1:]
			taken[paired[f]] = true
		}
	}
	return slices.DeleteFunc(gone, func(f *fault.Fault) bool { return taken[f] })
}
