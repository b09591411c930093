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
		if fix := found[i].Fix; fix != nil && !f.Existing && !f.Ignored() {
			f.Fix = &fault.Fix{Title: fix.Title, Effect: fix.Effect, Announces: fix.Announces}
			if edits, ok := edit.Resolve(fix.Changes...); ok {
				f.Fix.Edits = edits
				groups[f.Fingerprint] = append(groups[f.Fingerprint], i)
			}
		}
	}
	for _, group := range groups {
		if len(group) == 1 {
			continue
		}
		var changes []edit.Change
		for _, i := range group {
			changes = append(changes, found[i].Fix.Changes...)
		}
		if edits, ok := edit.Resolve(changes...); ok {
			for _, i := range group {
				faults[i].Fix.Edits = edits
			}
		}
	}
}
