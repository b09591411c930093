package verify

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/fault"
	"github.com/ekscheck/ekscheck/internal/inspect"
	"github.com/ekscheck/ekscheck/internal/roots"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// trial is what one set of edits does.
type trial struct {
	// outcomes holds each job that reads an edited file.
	outcomes map[inspect.ID]outcome
	declares []Declaration
}

type outcome struct{ before, after *inspect.Result }

// newFaults returns what the edits bring about or make worse, in a stable order.
func (t *trial) newFaults() []*fault.Fault {
	var faults []*fault.Fault
	for _, id := range slices.SortedFunc(maps.Keys(t.outcomes), inspect.ID.Compare) {
		known := map[fault.Key]*fault.Fault{}
		for _, f := range t.outcomes[id].before.Faults {
			if known[f.Key()] == nil || f.WorseThan(known[f.Key()]) {
				known[f.Key()] = f
			}
		}
		for _, f := range t.outcomes[id].after.Faults {
			if before := known[f.Key()]; !f.Ignored() && (before == nil || f.WorseThan(before)) {
				faults = append(faults, f)
			}
		}
	}
	return faults
}

func (v *Verifier) trial(ctx context.Context, edits []edit.Edit) (*trial, error) {
	key := fmt.Sprintf("%#v", edits)
	v.mu.Lock()
	if v.trials == nil {
		v.trials = map[string]func() (*trial, error){}
	}
	if v.trials[key] == nil {
		v.trials[key] = sync.OnceValues(func() (*trial, error) { return v.try(ctx, edits) })
	}
	run := v.trials[key]
	v.mu.Unlock()
	return run()
}

func (v *Verifier) try(ctx context.Context, edits []edit.Edit) (*trial, error) {
	fixed, paths, err := v.apply(edits)
	if err != nil {
		return nil, err
	}
	t := &trial{outcomes: map[inspect.ID]outcome{}, declares: added(v.Head, fixed, paths)}
	layout, root := v.Layout.On(fixed), roots.Root{}
	for _, job := range v.Readers(paths) {
		if root.Dir != job.Dir {
			root = layout.Root(job.Dir)
		}
		if t.outcomes[job.ID()], err = v.rerun(ctx, job, fixed, root); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// rerun runs a job on the fixed tree, of which root is the job's root.
func (v *Verifier) rerun(ctx context.Context, job inspect.Job, fixed *terraform.Tree, root roots.Root) (outcome, error) {
	before := v.Results[job.ID()]
	if before == nil {
		before = v.Inspector.RunRules(ctx, job)
	}
	i := slices.IndexFunc(root.Environments, func(env roots.Environment) bool { return env.Name == job.Env.Name })
	if i < 0 {
		return outcome{}, fmt.Errorf("the fix would remove an environment of %s", job.Dir)
	}
	job.Tree, job.Env = fixed, root.Environments[i]
	after := v.Inspector.RunRules(ctx, job)
	// Rules fall silent on what they cannot read, which must not pass for a repair.
	switch {
	case len(after.Gaps) > len(before.Gaps):
		return outcome{}, fmt.Errorf("the fixed code could not be checked: %s", after.Gaps[0].Reason)
	case after.Incomplete && !before.Incomplete:
		return outcome{}, errors.New("the fix would leave a block malformed or declared twice")
	}
	for failure := range after.Failures {
		if !before.Failures[failure] {
			return outcome{}, errors.New("the fix would leave a value that Terraform refuses")
		}
	}
	return outcome{before, after}, nil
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

// parses passes any other file than HCL, such as a manifest: the rules alone judge those.
func parses(tree *terraform.Tree, name string) error {
	if !terraform.IsHCL(name) {
		return nil
	}
	switch file, _ := tree.Parsed(name); {
	case file.Error != nil:
		return file.Error
	case file.Body == nil:
		return errors.New("it is beyond the limits")
	}
	return nil
}
