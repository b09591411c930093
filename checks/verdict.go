package checks

import "slices"

// Verdict is what a report means for the change that it describes.
type Verdict string

// The verdicts, named as GitHub names the conclusions of a check run.
const (
	Success Verdict = "success"
	Neutral Verdict = "neutral"
	Failure Verdict = "failure"
)

// Never is the value of Settings.FailOn under which no finding fails a run.
const Never Severity = "never"

// AtLeast reports whether s is as bad as threshold, or worse.
func (s Severity) AtLeast(threshold Severity) bool {
	order := []Severity{Notice, Warning, Error, Never}
	return slices.Index(order, s) >= slices.Index(order, threshold)
}

// Verdict judges the report by the settings.
func (r *Report) Verdict(s Settings) Verdict {
	reaches := func(threshold Severity) bool {
		return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Severity.AtLeast(threshold) })
	}
	newIgnore := slices.ContainsFunc(r.Ignored, func(f Finding) bool { return f.Ignore.New })
	unchecked := slices.ContainsFunc(r.NotChecked, func(n NotChecked) bool { return n.Blocking })
	switch {
	case reaches(s.failOn()), unchecked, newIgnore && s.FailOnNewIgnores:
		return Failure
	case reaches(Warning), newIgnore:
		return Neutral
	}
	return Success
}
