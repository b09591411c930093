// Package verify tries a fix in memory before it is offered.
package verify

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/catalog"
	"github.com/ekscheck/ekscheck/internal/edit"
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
	trials map[string]func() (trial, error)
}

// trial holds, for each job that reads an edited file, its result before and after the edits.
type trial map[inspect.ID]struct{ before, after *inspect.Result }

// Verdict is what trying a fix showed.
type Verdict struct {
	// Refusal says why the fix must not be offered. It is nil for one that works.
	Refusal error
	// Uncovers holds the rules whose faults it brings to light or has announced.
	Uncovers []string
}

// Verify tries a proposal that has edits on every root and environment that reads them.
func (v *Verifier) Verify(ctx context.Context, p *Proposal) Verdict {
	t, err := v.trial(ctx, p.Edits)
	if err != nil {
		return Verdict{Refusal: err}
	}
	for _, claim := range p.Claims {
		outcome, ran := t[inspect.ID{Dir: claim.Root, Environment: claim.Environment}]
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
	return Verdict{Uncovers: uncovers}
}

// newFaults returns what the edits bring about or make worse, in a stable order.
func (t trial) newFaults() []*fault.Fault {
	var added []*fault.Fault
	for _, id := range slices.SortedFunc(maps.Keys(t), inspect.ID.Compare) {
		known := map[fault.Key]*fault.Fault{}
		for _, f := range t[id].before.Faults {
			if known[f.Key()] == nil || f.WorseThan(known[f.Key()]) {
				known[f.Key()] = f
			}
		}
		for _, f := range t[id].after.Faults {
			if before := known[f.Key()]; !f.Ignored() && (before == nil || f.WorseThan(before)) {
				added = append(added, f)
			}
		}
	}
	return added
}

func (v *Verifier) trial(ctx context.Context, edits []edit.Edit) (trial, error) {
	key := fmt.Sprintf("%#v", edits)
	v.mu.Lock()
	if v.trials == nil {
		v.trials = map[string]func() (trial, error){}
	}
	if v.trials[key] == nil {
		v.trials[key] = sync.OnceValues(func() (trial, error) { return v.try(ctx, edits) })
	}
	run := v.trials[key]
	v.mu.Unlock()
	return run()
}

func (v *Verifier) try(ctx context.Context, edits []edit.Edit) (trial, error) {
	fixed, paths, err := v.apply(edits)
	if err != nil {
		return nil, err
	}
	t, layout, root := trial{}, v.Layout.On(fixed), roots.Root{}
	for _, job := range v.Readers(paths) {
		outcome := t[job.ID()]
		if outcome.before = v.Results[job.ID()]; outcome.before == nil {
			outcome.before = v.Inspector.RunRules(ctx, job)
		}
		if root.Dir != job.Dir {
			root = layout.Root(job.Dir)
		}
		i := slices.IndexFunc(root.Environments, func(env roots.Environment) bool { return env.Name == job.Env.Name })
		if i < 0 {
			return nil, fmt.Errorf("the fix would remove an environment of %s", job.Dir)
		}
		job.Tree, job.Env = fixed, root.Environments[i]
		outcome.after = v.Inspector.RunRules(ctx, job)
		if len(outcome.after.Gaps) > len(outcome.before.Gaps) {
			return nil, fmt.Errorf("the fixed code could not be checked: %s", outcome.after.Gaps[0].Reason)
		}
		t[job.ID()] = outcome
	}
	return t, nil
}

// apply returns the head with the edits made, and the paths of the files that they change.
func (v *Verifier) apply(edits []edit.Edit) (*terraform.Tree, []string, error) {
	files := map[string][]byte{}
	for path, edits := range edit.ByPath(edits) {
		file, ok := v.Head.File(path)
		if !ok {
			return nil, nil, fmt.Errorf("the fix edits %s, which cannot be read", path)
		}
		var err error
		if files[path], err = edit.Apply(file.Bytes, edits); err != nil {
			return nil, nil, err
		}
	}
	fixed, paths := v.Head.With(files), slices.Sorted(maps.Keys(files))
	for _, path := range paths {
		if err := parses(fixed, path); err != nil {
			return nil, nil, fmt.Errorf("the fix would leave %s invalid: %w", path, err)
		}
	}
	return fixed, paths, nil
}
