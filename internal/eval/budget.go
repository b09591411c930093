package eval

import (
	"context"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// The budgets of one root in one environment.
const (
	maxSteps = 1_000_000
	// nodesPerStep is how many nodes of a value can be walked over in the time of a step.
	nodesPerStep = 8
	// stepsPerMember is the price of one element or entry that is built, which holds on to sites of its own.
	stepsPerMember = 4
	// maxNesting keeps the walk far from the end of the stack.
	maxNesting = 2_000
	// maxInstances is the most instances of one block.
	maxInstances     = 2_000
	maxModules       = 2_000
	stepsPerDeadline = 4_096
)

// run is the state that all scopes of one evaluation share.
type run struct {
	ctx  context.Context
	tree *terraform.Tree
	// dir is the folder in which Terraform would run.
	dir string

	steps, nesting, moduleCount int
	// risks counts the operations that may fail once the unknowns are filled in, for try and can.
	risks int
	// attempts counts the calls of try and can that are under way.
	attempts int
	limits   []terraform.Skip
	// failures holds the arguments and variables that Terraform would refuse.
	failures map[Failure]bool
}

func newRun(ctx context.Context, tree *terraform.Tree, dir string) *run {
	return &run{ctx: ctx, tree: tree, dir: dir, failures: map[Failure]bool{}}
}

// Limits returns the budgets that have run out so far. What they cut short is unknown.
func (r *run) Limits() []terraform.Skip { return r.limits }

// spend charges for work, and reports whether the budget allows it.
func (r *run) spend(steps int) bool {
	before := r.steps
	r.steps += steps
	if before/stepsPerDeadline != r.steps/stepsPerDeadline && r.ctx.Err() != nil {
		r.steps = maxSteps + 1
	}
	return r.steps <= maxSteps
}

// exceed notes a spent budget, and returns the unknown that stands for what it cut short.
func (r *run) exceed(at hcl.Range, reason string) value.Value {
	if !slices.ContainsFunc(r.limits, func(l terraform.Skip) bool { return l.Reason == reason }) {
		r.limits = append(r.limits, terraform.Skip{Path: at.Filename, Reason: reason})
	}
	r.risks++
	return value.Fresh(reason)
}

// memo is a value that is computed once. One that depends on itself is unknown.
type memo struct {
	value   value.Value
	started bool
	done    bool
}

func (r *run) remember(memos map[string]*memo, name string, compute func() value.Value) value.Value {
	m := memos[name]
	if m == nil {
		m = &memo{}
		memos[name] = m
	}
	if m.done {
		return m.value
	}
	if m.started {
		return value.Fresh("a cycle")
	}
	// A named value that fails stops Terraform, so no try around a reference to it can see the failure.
	risks := r.risks
	m.started = true
	m.value = compute()
	m.done, r.risks = true, risks
	if m.value.Kind() == value.Error {
		m.value = value.Fresh(m.value.Reason()).At(m.value.Site())
	}
	return m.value
}
