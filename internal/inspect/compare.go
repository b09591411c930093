package inspect

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/fault"
	"github.com/ekscheck/ekscheck/internal/roots"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// compare marks the faults that the base has too. Where the base cannot be read, those are the ones that the change
// does not touch.
func (v *visit) compare() {
	faults, failed := v.runBase()
	before := pair(faults, v.Faults, v.Change.Paths, v.head.Config.Incomplete())
	unreadable := v.base().Config.Incomplete() ||
		slices.ContainsFunc(v.job.Base.Env.Files, func(file *terraform.File) bool { return file.Error != nil })
	for _, f := range v.Faults {
		if earlier := before[f]; earlier != nil && (v.job.Base.Env.Likeness != roots.SameCode || f.InText()) {
			f.Existing = !f.WorseThan(earlier)
		} else if unreadable || failed[f.Rule] {
			f.Existing = !f.Touched(v.Change)
		}
	}
	v.markNewIgnores(before)
}

// runBase runs on the base the rules that report on the head. It gives the faults their addresses in the head.
func (v *visit) runBase() (faults []*fault.Fault, failed map[*analysis.Rule]bool) {
	input := &analysis.Input{EKS: v.base(), InputFiles: v.job.Base.Env.Files, Today: v.Today, Side: analysis.Base}
	failed = map[*analysis.Rule]bool{}
	for _, rule := range v.Rules {
		if !slices.ContainsFunc(v.Faults, func(f *fault.Fault) bool { return f.Rule == rule }) {
			continue
		}
		found, err := rule.Check(input)
		failed[rule] = err != nil
		for _, f := range v.job.Base.faults(found, v.base(), v.job.StateDir) {
			f.Move(v.head.Config.Moved)
			faults = append(faults, f)
		}
	}
	return faults, failed
}

// markNewIgnores spares a comment that was only moved or reworded.
func (v *visit) markNewIgnores(before pairs) {
	for _, f := range v.Faults {
		if earlier := before[f]; f.Ignored() && (earlier == nil || !earlier.Ignored()) {
			_, f.NewIgnore = v.Change.Written(f.Ignore.Path, f.Ignore.Line, f.Ignore.Line)
		}
	}
}
