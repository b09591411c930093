package model

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
	"github.com/ekscheck/ekscheck/internal/versions"
)

// Requirement is all that a root says about the version of one provider, or of Terraform.
type Requirement struct {
	// Source is the provider's address, such as "hashicorp/aws". It is empty for Terraform.
	Source string
	// Demands are the constraints of the root, its local modules and its registry modules.
	Demands []Demand
	// Lock is the lock file's entry, if it has one.
	Lock *Demand

	// partial is true when constraints may stand in code that cannot be read.
	partial bool
}

// Demand is one constraint.
type Demand struct {
	Range versions.Range
	// At is the constraint, or the argument that chooses the release of the registry module that has it.
	At value.Value
	// Call is that registry module, or nil.
	Call *Installed
	// Module is the root or the local module that has it, or nil.
	Module *eval.Module
}

// OfRoot reports whether the constraint is the root's own.
func (d Demand) OfRoot() bool { return d.Module != nil && d.Module.Call == nil }

// String returns what a message calls the owner of the constraint.
func (d Demand) String() string {
	switch {
	case d.Call != nil:
		return d.Call.String()
	case d.OfRoot():
		return "the root"
	}
	return fmt.Sprintf("module %q", d.Module.Call.Label())
}

// String returns what a message calls the thing that is required.
func (r Requirement) String() string {
	if r.Source == "" {
		return "Terraform"
	}
	return fmt.Sprintf("provider %q", r.Source)
}

// Type returns the provider's own name, such as "aws".
func (r Requirement) Type() string { return path.Base(r.Source) }

// Conflict returns the demand with the highest floor, and those that leave it no version. The requirement must have a
// demand.
func (r Requirement) Conflict() (floor Demand, obstacles []Demand) {
	floor = slices.MaxFunc(r.Demands, func(a, b Demand) int {
		lowestA, _ := a.Range.Lowest()
		lowestB, _ := b.Range.Lowest()
		return lowestA.Compare(lowestB)
	})
	return floor, where(r.Demands, func(d Demand) bool { return d.Range.Intersect(floor.Range).Empty() })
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

// Reaches is Yes when every version that can be in use is the given one or later, and Maybe when only the newest
// is, which a fresh terraform init installs. It is No when that is not so, or cannot be seen.
func (r Requirement) Reaches(version string) value.Truth {
	switch {
	case !r.Allowed().Reaches(version) || !r.Versions().Reaches(version):
		return value.No
	case r.Versions().AtLeast(version):
		return value.Yes
	case r.partial:
		return value.No
	}
	return value.Maybe
}

// Reason returns the lock or the constraint that brings in a version, else any that admits it. It is null if none does.
func (r Requirement) Reason(version string) value.Value {
	if r.Lock != nil {
		return r.Lock.At
	}
	if len(r.Demands) == 0 {
		return value.Value{}
	}
	return r.Demands[max(0, slices.IndexFunc(r.Demands, func(d Demand) bool { return d.Range.AtLeast(version) }))].At
}

// ProviderVersion returns the requirement on a provider, named by its type: "aws", "kubernetes", "helm".
func (m *Model) ProviderVersion(name string) Requirement {
	all := m.ProviderRequirements()
	for _, matches := range []func(Requirement) bool{
		func(r Requirement) bool { return r.Source == official+name },
		func(r Requirement) bool { return r.Type() == name },
	} {
		if i := slices.IndexFunc(all, matches); i >= 0 {
			return all[i]
		}
	}
	return m.newRequirement(official + name)
}

// official is the namespace of every provider that a bundled module requires.
const official = "hashicorp/"

// ProviderRequirements returns the requirement on each provider that is constrained or locked, sorted by source.
func (m *Model) ProviderRequirements() []Requirement {
	return once(m, func(m *Model) []Requirement {
		demands, locks := m.providerDemands(), map[string]*Demand{}
		for _, locked := range m.Config.Lock() {
			locks[locked.Source] = &Demand{Range: versions.Exactly(locked.Version), At: value.Place(locked.Expr.Range())}
		}
		sources := slices.AppendSeq(slices.Collect(maps.Keys(demands)), maps.Keys(locks))
		slices.Sort(sources)
		var all []Requirement
		for _, source := range slices.Compact(sources) {
			r := m.newRequirement(source)
			r.Demands, r.Lock = demands[source], locks[source]
			all = append(all, r)
		}
		return all
	})
}

func (m *Model) newRequirement(source string) Requirement {
	return Requirement{Source: source, partial: m.Config.Incomplete() || m.Config.Inputs.Generated}
}

// constrainingModules returns the modules whose constraints are certainly in force.
func (m *Model) constrainingModules() []*eval.Module {
	if m.Config.Inputs.Repinned {
		return m.Config.WrittenModules()[1:] // The root comes first.
	}
	return m.Config.WrittenModules()
}

func (m *Model) providerDemands() map[string][]Demand {
	demands := map[string][]Demand{}
	for _, module := range m.constrainingModules() {
		for _, required := range module.Code.Requirements.Providers {
			if c := required.Constraint; c.Expr != nil {
				demands[required.Source] = append(demands[required.Source], Demand{Range: c.Range, At: module.Scope().Eval(c.Expr), Module: module})
			}
		}
	}
	for _, call := range m.InstalledModules() {
		for _, name := range call.Interface.Providers() {
			demands[official+name] = appendDemand(demands[official+name], call, call.Interface.Requires(name))
		}
	}
	return demands
}

// TerraformVersion returns the requirement on Terraform itself.
func (m *Model) TerraformVersion() Requirement {
	r := m.newRequirement("")
	for _, module := range m.constrainingModules() {
		for _, c := range module.Code.Requirements.Terraform {
			r.Demands = append(r.Demands, Demand{Range: c.Range, At: module.Scope().Eval(c.Expr), Module: module})
		}
	}
	for _, call := range m.InstalledModules() {
		r.Demands = appendDemand(r.Demands, call, call.Interface.RequiresTerraform())
	}
	return r
}

func appendDemand(demands []Demand, call *Installed, required versions.Range) []Demand {
	if required.Unconstrained() {
		return demands
	}
	return append(demands, Demand{Range: required, At: call.Choice(), Call: call})
}

// RaisesWithinMajor returns the minor release from which the module needs the provider's next major, if the call has
// reached it and admits earlier ones too.
func (i *Installed) RaisesWithinMajor(r Requirement) (release string, ok bool) {
	const helm3 = "1.24"
	return helm3, i.Source.Package == facts.BlueprintsAddons && r.Type() == "helm" && i.Release.Version.AtLeast(helm3) && !i.Admitted.AtLeast(helm3)
}
