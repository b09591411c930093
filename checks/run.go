package checks

import (
	"cmp"
	"context"
	"io/fs"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/catalog"
	"github.com/ekscheck/ekscheck/internal/changes"
	"github.com/ekscheck/ekscheck/internal/inspect"
	"github.com/ekscheck/ekscheck/internal/roots"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/rules"
)

const reportVersion = 1

// Run checks head. With a base, which is the merge base, it checks only the roots that the change can affect and
// tells new findings from existing ones. With a nil base it checks everything.
func Run(ctx context.Context, base, head fs.FS, opts Options) (*Report, error) {
	for _, pattern := range opts.Rules {
		if _, err := catalog.Find(pattern); err != nil {
			return nil, err
		}
	}
	return runRules(ctx, rules.All(), base, head, opts)
}

func runRules(ctx context.Context, all []*analysis.Rule, base, head fs.FS, opts Options) (*Report, error) {
	r := &run{Options: opts, inspector: &inspect.Inspector{Rules: all, Today: opts.Today}}
	if err := r.open(ctx, base, head); err != nil {
		return nil, err
	}
	jobs := r.plan()
	r.skippedEarly = r.head.Skipped()
	r.results = map[inspect.ID]*inspect.Result{}
	for i, result := range inspect.Parallel(jobs, func(job inspect.Job) *inspect.Result { return r.inspector.Run(ctx, job) }) {
		r.results[jobs[i].ID()] = result
	}

	report := &Report{Version: reportVersion, NotChecked: r.notChecked(jobs)}
	report.Roots, report.Clusters = r.count(jobs)
	r.addFindings(ctx, report, jobs)
	if err := cmp.Or(ctx.Err(), r.head.Err()); err != nil {
		return nil, err
	}
	if r.base != nil && r.base.Err() != nil {
		return nil, r.base.Err()
	}
	return report, nil
}

// run is the state of one call of Run.
type run struct {
	Options
	inspector *inspect.Inspector

	// base and baseLayout are nil when there is no base.
	base, head             *terraform.Tree
	baseLayout, headLayout *roots.Layout
	// overLimit holds the roots that there was no room for, and skippedEarly the files left unread while finding roots.
	overLimit, skippedEarly []terraform.Skip
	results                 map[inspect.ID]*inspect.Result
}

func (r *run) open(ctx context.Context, base, head fs.FS) (err error) {
	cache := terraform.NewCache()
	if r.head, err = terraform.Open(ctx, head, cache); err != nil {
		return err
	}
	if base != nil {
		if r.base, err = terraform.Open(ctx, base, cache); err != nil {
			return err
		}
		r.inspector.Change = changes.Between(r.base, r.head)
		r.baseLayout = roots.Find(ctx, r.base, roots.Options{Environments: r.Settings.Environments})
	}
	r.headLayout = roots.Find(ctx, r.head, roots.Options{Environments: r.Settings.Environments, Base: r.baseLayout})
	return nil
}

// plan returns the jobs of the run, in order of root and environment.
func (r *run) plan() []inspect.Job {
	var affected []roots.Change
	if r.base != nil {
		affected, r.overLimit = roots.Affected(r.baseLayout, r.headLayout, r.inspector.Change.Paths)
	} else {
		var all []roots.Root
		all, r.overLimit = r.headLayout.All()
		for _, root := range all {
			affected = append(affected, roots.Change{Head: root})
		}
	}
	return r.jobs(r.withinPath(affected))
}

// readers returns the jobs that read one of the files, whether or not they are part of the run.
func (r *run) readers(paths []string) []inspect.Job {
	affected, _ := roots.Affected(r.baseLayout, r.headLayout, paths)
	return r.jobs(affected)
}

func (r *run) jobs(affected []roots.Change) []inspect.Job {
	var jobs []inspect.Job
	for _, change := range affected {
		for _, job := range inspect.Jobs(r.base, r.head, change) {
			if !r.Settings.excludes(cmp.Or(job.Env.Path, job.Dir)) && !r.Settings.excludes(job.Dir) {
				jobs = append(jobs, job)
			}
		}
	}
	return jobs
}

func (r *run) count(jobs []inspect.Job) (rootCount, clusterCount int) {
	type cluster struct{ root, address string }
	dirs, clusters := map[string]bool{}, map[cluster]bool{}
	for _, job := range jobs {
		dirs[job.Dir] = true
		for _, address := range r.results[job.ID()].Clusters {
			clusters[cluster{job.Dir, address}] = true
		}
	}
	return len(dirs), len(clusters)
}
