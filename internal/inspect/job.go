// Package inspect runs the rules on one root in one environment, and compares what they find with the base.
package inspect

import (
	"cmp"
	"slices"
	"time"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/changes"
	"github.com/ekscheck/ekscheck/internal/roots"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// Inspector holds what the jobs of one run share. It is safe for concurrent use.
type Inspector struct {
	Rules []*analysis.Rule
	Today time.Time
	// Change is nil when there is no base.
	Change *changes.Set
}

// Target is one root in one environment of one tree.
type Target struct {
	Tree *terraform.Tree
	Dir  string
	Env  roots.Environment
}

// Job is a target of the head, with what it was in the base.
type Job struct {
	Target
	// Base is nil when there is no base, or the base lacks the root.
	Base *Target
	// StateDir is the root's folder in the base, or else Dir.
	StateDir string
}

// ID names a job within a run.
type ID struct{ Dir, Environment string }

// ID returns the job's name.
func (j Job) ID() ID { return ID{j.Dir, j.Env.Name} }

// Jobs returns one job for each environment of a root. base may be nil if change.Base is.
func Jobs(base, head *terraform.Tree, change roots.Change) []Job {
	jobs := make([]Job, len(change.Head.Environments))
	for i, env := range change.Head.Environments {
		jobs[i] = Job{Target: Target{head, change.Head.Dir, env}, StateDir: change.Head.Dir}
		if change.Base == nil {
			continue
		}
		jobs[i].StateDir = change.Base.Dir
		if k := slices.IndexFunc(change.Base.Environments, func(e roots.Environment) bool { return e.Name == env.Name }); k >= 0 {
			jobs[i].Base = &Target{base, change.Base.Dir, change.Base.Environments[k]}
		}
	}
	return jobs
}

// Compare orders jobs by folder and environment.
func (id ID) Compare(other ID) int {
	return cmp.Or(cmp.Compare(id.Dir, other.Dir), cmp.Compare(id.Environment, other.Environment))
}
