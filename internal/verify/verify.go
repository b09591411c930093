// Package verify tries a fix in memory before it is offered.
package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/catalog"
	"github.com/ekscheck/ekscheck/internal/fault"
	"github.com/ekscheck/ekscheck/internal/inspect"
	"github.com/ekscheck/ekscheck/internal/roots"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// Verifier verifies the fixes of one run. It is safe for concurrent use.
type Verifier struct {
	Inspector *inspect.Inspector
	Head      *terraform.Tree
	Layout    *roots.Layout
	// Readers returns the jobs that read one of the files.
	Readers func(paths []string) []inspect.Job
	// Results holds the jobs that have run already. The verifier does not change it.
	Results map[inspect.ID]*inspect.Result

	mu sync.Mutex
	// trials holds the outcome of each set of edits: every root that calls a faulty module proposes the same.
	trials map[string]func() (*trial, error)
}

// Verdict is what trying a fix showed.
type Verdict struct {
	// Refusal says why the fix must not be offered. It is nil for one that works.
	Refusal error
	// Uncovers holds the rules whose faults it brings to light or has announced.
	Uncovers []string
	// Declares holds the names that it adds.
	Declares []Declaration
}

// Verify tries a proposal that has edits on every root and environment that reads them.
func (v *Verifier) Verify(ctx context.Context, p *Proposal) Verdict {
	t, err := v.trial(ctx, p.Edits)
	if err != nil {
		return Verdict{Refusal: err}
	}
	for _, claim := range p.Claims {
		outcome, ran := t.outcomes[inspect.ID{Dir: claim.Root, Environment: claim.Environment}]
		if !ran || slices.ContainsFunc(outcome.after.Faults, func(f *fault.Fault) bool { return f.Key() == claim.Key() }) {
			return Verdict{Refusal: errors.New("the fix would not remove the fault")}
		}
	}
	var uncovers []string
	excused := slices.Concat(p.Claims[0].Rule.Masks, p.Announces)
	for _, f := range t.newFaults() {
		switch {
		case slices.ContainsFunc(excused, func(pattern string) bool { return catalog.Matches(pattern, f.Rule.ID) }):
			uncovers = appendNew(uncovers, f.Rule.ID)
		case f.Severity != analysis.Notice:
			return Verdict{Refusal: fmt.Errorf("the fix would cause %s: %s", f.Rule.ID, f.Message)}
		}
	}
	slices.Sort(uncovers)
	return Verdict{Uncovers: uncovers, Declares: t.declares}
}
