package model

import (
	"path"

	"github.com/ekscheck/ekscheck/internal/value"
	"github.com/ekscheck/ekscheck/internal/versions"
)

// Requirement is all that a root says about the version of one provider, or of Terraform.
type Requirement struct {
	// Demands are the constraints of the root, its local modules and its registry modules.
	Demands []Demand
	// Lock is the lock file's entry, if it has one.
	Lock *Demand
}

// Demand is one constraint.
type Demand struct {
	Range versions.Range
	// At is the constraint, or the version argument of the registry module that has it.
	At value.Value
	// Call is that registry module, or nil.
	Call *Call
}

// Allowed returns the versions that all demands leave.
func (r Requirement) Allowed() versions.Range {
	var allowed versions.Range
	for _, demand := range r.Demands {
		allowed = allowed.Intersect(demand.Range)
	}
	return allowed
}

// Versions returns the versions that may be in use: the locked one, else those allowed. When the demands conflict it
// is empty, and so neither below nor at least any version.
func (r Requirement) Versions() versions.Range {
	if r.Lock != nil {
		return r.Lock.Range
	}
	return r.Allowed()
}

// ProviderVersion returns the requirement on a provider, named by its type: "aws", "kubernetes", "helm".
func (m *Model) ProviderVersion(name string) Requirement {
	var r Requirement
	for _, module := range m.Config.Modules() {
		for _, required := range module.Code.Requirements.Providers {
			if constraint := required.Constraint; path.Base(required.Source) == name && constraint.Expr != nil {
				r.Demands = append(r.Demands, Demand{Range: constraint.Range, At: module.Scope().Eval(constraint.Expr)})
			}
		}
	}
	for _, call := range m.allCalls() {
		r.demand(call, call.Interface.Requires(name))
	}
	for _, locked := range m.Config.Lock() {
		if path.Base(locked.Source) == name {
			r.Lock = &Demand{Range: versions.Exactly(locked.Version), At: value.Place(locked.Expr.Range())}
		}
	}
	return r
}

// TerraformVersion returns the requirement on Terraform itself.
func (m *Model) TerraformVersion() Requirement {
	var r Requirement
	for _, module := range m.Config.Modules() {
		for _, constraint := range module.Code.Requirements.Terraform {
			r.Demands = append(r.Demands, Demand{Range: constraint.Range, At: module.Scope().Eval(constraint.Expr)})
		}
	}
	for _, call := range m.allCalls() {
		r.demand(call, call.Interface.RequiresTerraform())
	}
	return r
}

func (r *Requirement) demand(call *Call, required versions.Range) {
	if !required.Unconstrained() {
		r.Demands = append(r.Demands, Demand{required, call.Args.Get("version").Or(call.Args.Get("source")), call})
	}
}
