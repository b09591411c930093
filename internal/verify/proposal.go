package verify

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/fault"
)

// Proposal is one fix for the faults of one finding.
type Proposal struct {
	fault.Fix
	// Claims holds the faults that it must remove.
	Claims []*fault.Fault
}

// Propose joins the fixes of a finding's faults, leaving out any that overlaps those before it. It returns nil if
// none of them has a fix.
func Propose(faults []*fault.Fault) *Proposal {
	var p *Proposal
	var titles, effects []string
	for _, f := range faults {
		if f.Fix == nil {
			continue
		}
		if p == nil {
			p = &Proposal{}
		}
		joined := slices.Concat(p.Edits, f.Fix.Edits)
		if _, err := edit.Merge(joined); err != nil || len(f.Fix.Edits) == 0 {
			continue
		}
		p.Edits, p.Announces = appendNew(p.Edits, f.Fix.Edits...), appendNew(p.Announces, f.Fix.Announces...)
		titles, effects = appendNew(titles, f.Fix.Title), appendNew(effects, f.Fix.Effect)
		p.Claims = append(p.Claims, f)
	}
	if p == nil {
		return nil
	}
	// One line of code serves every instance and environment that has its cause, so it must serve them all well.
	for _, f := range faults {
		if f.Fix != nil && len(f.Fix.Edits) > 0 && slices.ContainsFunc(p.Claims, func(c *fault.Fault) bool { return c.Cause == f.Cause }) {
			p.Claims = appendNew(p.Claims, f)
		}
	}
	p.Edits, _ = edit.Merge(p.Edits) // Each addition was tried above.
	p.Title, p.Effect = strings.Join(titles, "; "), strings.Join(effects, "; ")
	return p
}

// appendNew appends the items that are neither zero nor in the list already.
func appendNew[T comparable](list []T, items ...T) []T {
	var zero T
	for _, item := range items {
		if item != zero && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
