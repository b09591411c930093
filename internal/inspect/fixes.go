package inspect

import (
	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/fault"
)

// resolveFixes turns the changes that findings propose into edits. Those of one fingerprint are resolved together
// where they can be, since edits to neighbouring lines must agree on their alignment.
func resolveFixes(faults []*fault.Fault, found []analysis.Finding) {
	groups := map[string][]int{}
	for i, f := range faults {
		if found[i].Fix != nil && !f.Existing && !f.Ignored() {
			groups[f.Fingerprint] = append(groups[f.Fingerprint], i)
		}
	}
	for _, group := range groups {
		var changes []edit.Change
		for _, i := range group {
			changes = append(changes, found[i].Fix.Changes...)
		}
		joint, together := edit.Resolve(changes...)
		for _, i := range group {
			fix := found[i].Fix
			faults[i].Fix = &fault.Fix{Title: fix.Title, Effect: fix.Effect, Announces: fix.Announces, Edits: joint}
			if !together && len(group) > 1 {
				faults[i].Fix.Edits, _ = edit.Resolve(fix.Changes...)
			}
		}
	}
}
