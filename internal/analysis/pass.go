package analysis

import (
	"cmp"
	"time"

	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Side says which tree a pass is looking at.
type Side uint8

// The sides.
const (
	// Alone is a tree that is compared with nothing. It is judged as a build from scratch.
	Alone Side = iota
	// Head is the result of a pull request.
	Head
	// Base is the merge base in its own run. It is taken to be applied, so nothing in it is new.
	Base
)

// Input is one root in one environment.
type Input struct {
	EKS *model.Model
	// InputFiles holds the environment's var files and Terragrunt files, those that did not parse too.
	InputFiles []*terraform.File
	Today      time.Time
	Side       Side
	// Before returns the same root and environment in the base, or nil if the base has none. It is called only on
	// the Head side, and only when a rule asks, so it may evaluate on demand.
	Before func() *model.Model
}

// Pass is one rule at work on one Input.
type Pass struct {
	*Input

	rule     *Rule
	findings []Finding
}

// Base returns the model that a pull request changes. It is nil when there is nothing to compare with.
func (p *Pass) Base() *model.Model {
	if p.Side != Head {
		return nil
	}
	return p.Before()
}

// IsNew reports whether applying the code creates the subject. A finding that rests on this sets IfNew.
func (p *Pass) IsNew(subject model.Subject) bool {
	if p.Side == Base || p.EKS.Config.Adopts(subject.Declared().Address) {
		return false
	}
	base := p.Base()
	return base == nil || p.EKS.Existed(base, subject) == value.No
}

// Report records a finding, unless its subject may not exist.
func (p *Pass) Report(f Finding) {
	if f.Subject != nil {
		entity := f.Subject.Declared()
		if entity.Exists != value.Yes {
			return
		}
		f.Address = entity.Address
		if f.At.Site() == nil {
			f.At = entity.Args
		}
	}
	f.Rule, f.Severity = p.rule, cmp.Or(f.Severity, p.rule.Severity)
	if f.IfNew && p.Side == Alone {
		f.Message += " (this holds when it is built from scratch)"
		if f.Severity == Error {
			f.Severity = Warning
		}
	}
	p.findings = append(p.findings, f)
}
