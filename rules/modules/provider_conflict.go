package modules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

// While constraints conflict, the rules that depend on the provider's version do not know it.
var providerConflict = &analysis.Rule{
	ID: "module-provider-conflict", Severity: analysis.Error, Run: checkProviderConflict,
	Masks: []string{"version-argument-removed", "provider-helm-syntax", "k8s-*", "irsa-*"},
}

func checkProviderConflict(p *analysis.Pass) {
	if r := p.EKS.TerraformVersion(); r.Allowed().Empty() {
		reportNoVersion(p, r, "Unsupported Terraform Core version")
	}
	for _, r := range p.EKS.ProviderRequirements() {
		if r.Allowed().Empty() {
			reportNoVersion(p, r, "no available releases match the given constraints")
			continue
		}
		reportCeilings(p, r)
		reportStaleLock(p, r)
	}
}

// reportNoVersion reports one conflict however many modules take part. It is shown at the highest floor, but belongs to
// no call, so that it stays the same finding while they are mended one by one.
func reportNoVersion(p *analysis.Pass, r model.Requirement, symptom string) {
	floor, obstacles := r.Conflict()
	if len(obstacles) == 0 {
		return
	}
	finding := analysis.Finding{
		Address: cmp.Or(r.Source, "terraform"),
		Cause:   "no-version:" + r.Source,
		At:      floor.At,
		Message: fmt.Sprintf("%s needs %s %q and %s needs %q, so terraform init will find no version; change one of them",
			floor, r, floor.Range, obstacles[0], obstacles[0].Range),
		Symptom: symptom,
		Fix:     reconcile(p.EKS, r, floor, obstacles),
	}
	for _, d := range obstacles {
		finding.Related = append(finding.Related, analysis.Note{At: d.At, Text: fmt.Sprintf("%s needs %q", d, d.Range)})
	}
	p.Report(finding)
}

func reportCeilings(p *analysis.Pass, r model.Requirement) {
	for _, d := range r.Demands {
		if d.Call == nil {
			continue
		}
		ceiling, ok := d.Call.Interface.Ceiling(r.Type())
		if !ok || r.Reaches(ceiling.Below) == value.No {
			continue
		}
		finding := analysis.Finding{
			Subject: d.Call,
			Cause:   "ceiling:" + r.Source,
			Code:    d.Call.BlockID(),
			At:      d.At,
			Message: fmt.Sprintf("%s does not work with %s from %s on, which this root uses, so every plan will fail; upgrade the module, or keep the provider below %[3]s", d.Call, r, ceiling.Below),
			Symptom: ceiling.Error,
			Related: []analysis.Note{{At: r.Reason(ceiling.Below), Text: "this chooses the provider's version"}},
		}
		if r.Reaches(ceiling.Below) == value.Maybe {
			finding.Severity = analysis.Warning
			finding.Message = fmt.Sprintf(`%s does not work with %s from %s on, and no constraint or lock file rules that out, so plans fail after a fresh terraform init; add "< %[3]s"`, d.Call, r, ceiling.Below)
			finding.Fix = analysis.Safe("Keep the provider below "+ceiling.Below, p.EKS.CapProvider(r, ceiling.Below))
		}
		p.Report(finding)
	}
}

// reportStaleLock reports the first registry module that rules out the locked version, since one command serves all.
func reportStaleLock(p *analysis.Pass, r model.Requirement) {
	i := slices.IndexFunc(r.Demands, rulesOutLock(r))
	if i < 0 || staleBehindConflict(p.Base(), r) {
		return
	}
	d := r.Demands[i]
	locked, _ := r.Lock.Range.Exact()
	p.Report(analysis.Finding{
		Subject:  d.Call,
		Cause:    "lock:" + r.Source,
		Code:     d.Call.BlockID(),
		At:       d.At,
		Severity: analysis.Warning,
		Message:  fmt.Sprintf("%s needs %s %q, but the lock file holds %s, so terraform init will fail; run terraform init -upgrade and commit the lock file", d.Call, r, d.Range, locked),
		Symptom:  "locked provider does not match configured version constraint",
		Related:  []analysis.Note{{At: r.Lock.At, Text: "the provider is locked here"}},
	})
}

func rulesOutLock(r model.Requirement) func(model.Demand) bool {
	return func(d model.Demand) bool { return r.Lock != nil && d.Call != nil && !r.Lock.Range.Within(d.Range) }
}

// staleBehindConflict reports whether the base had the same stale lock, hidden by constraints that left no version.
func staleBehindConflict(base *model.Model, r model.Requirement) bool {
	return base != nil && slices.ContainsFunc(base.ProviderRequirements(), func(old model.Requirement) bool {
		return old.Source == r.Source && old.Allowed().Empty() && slices.ContainsFunc(old.Demands, rulesOutLock(old)) && old.Lock.Range.Within(r.Lock.Range)
	})
}
