package inspect

import (
	"context"
	"fmt"
	"sync"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/fault"
	"github.com/ekscheck/ekscheck/internal/ignore"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/roots"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// Result is what a job found. It holds nothing of the evaluation, so that a run of many jobs stays small.
type Result struct {
	Faults []*fault.Fault
	// Files holds the paths of the var files and the configuration that were read.
	Files []string
	// Clusters holds the addresses of the clusters in sight.
	Clusters []string
	// Gaps is what a limit or a panic left unchecked, and Unseen is what can never be read.
	Gaps, Unseen []terraform.Skip
	// Incomplete is true when the root may declare more than could be read.
	Incomplete bool
	// Failures holds what the rules read and Terraform would refuse.
	Failures map[eval.Failure]bool
}

// Run returns the job's faults, each marked as existing or new, and with its fix.
func (in *Inspector) Run(ctx context.Context, job Job) *Result {
	return in.guarded(ctx, job, func(v *visit) {
		found := v.runHead()
		if job.Base != nil && len(found) > 0 {
			v.compare()
		} else if in.Change != nil {
			v.markNewIgnores(nil)
		}
		resolveFixes(v.Faults, found)
		v.survey()
	})
}

// RunRules returns only what the rules report on the job's head.
func (in *Inspector) RunRules(ctx context.Context, job Job) *Result {
	return in.guarded(ctx, job, func(v *visit) { v.runHead() })
}

// visit is one job under way.
type visit struct {
	*Inspector
	*Result
	job  Job
	head *model.Model
	base func() *model.Model
}

func (in *Inspector) guarded(ctx context.Context, job Job, work func(*visit)) (result *Result) {
	defer func() {
		if cause := recover(); cause != nil {
			result = &Result{Gaps: []terraform.Skip{{Path: job.Dir, Reason: fmt.Sprintf("%schecking the root failed: %v", PanicPrefix, cause)}}}
		}
	}()
	v := &visit{Inspector: in, Result: &Result{}, job: job, head: job.load(ctx)}
	v.base = sync.OnceValue(func() *model.Model { return job.Base.load(ctx) })
	if ctx.Err() == nil {
		work(v)
	}
	v.Incomplete, v.Failures = v.head.Config.Incomplete(), v.head.Config.Failures()
	v.Gaps = append(v.Gaps, v.head.Config.Limits()...)
	return v.Result
}

// PanicPrefix starts the reason of a gap that is our own fault.
const PanicPrefix = "a bug in ekscheck: "

func (t *Target) load(ctx context.Context) *model.Model {
	if t == nil {
		return nil
	}
	return model.New(eval.Load(ctx, t.Tree, t.Dir, t.Env.Inputs))
}

// runHead fills in the faults, and returns the finding behind each.
func (v *visit) runHead() []analysis.Finding {
	input := &analysis.Input{EKS: v.head, InputFiles: v.job.Env.Files, Today: v.Today, Before: v.base}
	if v.job.Base != nil && v.job.Base.Env.Likeness != roots.Same {
		input.Before = func() *model.Model { return nil }
	}
	if v.Change != nil {
		input.Side = analysis.Head
	}
	var all []analysis.Finding
	for _, rule := range v.Rules {
		found, err := rule.Check(input)
		if err != nil {
			v.Gaps = append(v.Gaps, terraform.Skip{Path: v.job.Dir, Reason: PanicPrefix + err.Error()})
		}
		all = append(all, found...)
	}
	v.Faults = v.job.faults(all, v.head, v.job.StateDir)
	return all
}

func (t *Target) faults(found []analysis.Finding, m *model.Model, stateDir string) []*fault.Fault {
	comments := ignore.NewFinder(t.Tree)
	faults := make([]*fault.Fault, len(found))
	for i, finding := range found {
		f := fault.New(finding, m, stateDir)
		f.Root, f.Environment = t.Dir, t.Env.Name
		f.Ignore = comments.Find(f.Rule.ID, f.Ranges())
		faults[i] = f
	}
	return faults
}
