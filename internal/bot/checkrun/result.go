// Package checkrun writes what a completed check run shows.
package checkrun

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/bot/describe"
	"github.com/ekscheck/ekscheck/internal/bot/markdown"
	"github.com/ekscheck/ekscheck/internal/github"
	"github.com/ekscheck/ekscheck/internal/report"
	"github.com/ekscheck/ekscheck/internal/terminal"
)

// Outcome is what a run found.
type Outcome struct {
	describe.Change
	Report   *checks.Report
	Settings checks.Settings
	// SettingsError says why the defaults were used in place of a settings file.
	SettingsError error
	// Peers are the other open pull requests with the same head.
	Peers []Peer
}

// Peer is another pull request that shares the run, since a run belongs to a commit.
type Peer struct {
	Number  int
	Verdict checks.Verdict
}

var verdictOrder = []checks.Verdict{checks.Success, checks.Neutral, checks.Failure}

func worse(a, b checks.Verdict) bool {
	return slices.Index(verdictOrder, a) > slices.Index(verdictOrder, b)
}

// Result returns the run's conclusion, text and annotations.
func (o Outcome) Result() github.Result {
	verdict, title := o.Report.Verdict(o.Settings), o.title()
	for _, peer := range o.Peers {
		if worse(peer.Verdict, verdict) {
			verdict, title = peer.Verdict, fmt.Sprintf("See pull request #%d, which has the same head", peer.Number)
		}
	}
	result := github.Result{Conclusion: string(verdict), Title: title, Summary: o.summary(verdict, title)}
	for _, f := range o.Report.Findings {
		result.Annotations = append(result.Annotations, annotation(f))
	}
	return result
}

func (o Outcome) title() string {
	var parts []string
	count := func(n int, noun string) {
		if n > 0 {
			parts = append(parts, report.Count(n, noun))
		}
	}
	count(len(o.newIgnores()), "new ignore")
	parts = append(parts, report.Tally(o.Report.Findings, "new ")...)
	count(len(o.blocking()), "unchecked path")
	switch {
	case len(parts) > 0:
		return strings.Join(parts, ", ")
	case o.Report.Roots == 0:
		return "No Terraform is affected"
	}
	return "No new findings"
}

func (o Outcome) newIgnores() []checks.Finding {
	return filter(o.Report.Ignored, func(f checks.Finding) bool { return f.Ignore.New })
}

func (o Outcome) blocking() []checks.NotChecked {
	return filter(o.Report.NotChecked, func(n checks.NotChecked) bool { return n.Blocking })
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

var levels = map[checks.Severity]string{checks.Error: "failure", checks.Warning: "warning", checks.Notice: "notice"}

// annotation is shown by GitHub as plain text.
func annotation(f checks.Finding) github.Annotation {
	lines := []string{terminal.Printable(f.Message)}
	if f.Symptom != "" {
		lines = append(lines, "You would see: "+terminal.Printable(f.Symptom))
	}
	if f.Fix != nil {
		lines = append(lines, "Fix: "+terminal.Printable(f.Fix.Title))
	}
	first := max(f.StartLine, 1)
	return github.Annotation{
		Path: f.Path, StartLine: first, EndLine: max(f.EndLine, first),
		Level: levels[f.Severity], Title: f.Rule, Message: markdown.Clip(strings.Join(lines, "\n"), 8000),
	}
}

// Aborted returns the result of a run that could not be finished. It is a failure, since a neutral run would
// let an unchecked change be merged.
func Aborted(cause string) github.Result {
	return github.Result{
		Conclusion: string(checks.Failure),
		Title:      "The check could not be finished",
		Summary:    "**This commit was not checked:** " + describe.Text(cause) + "\n\nRe-run the check to try again.",
	}
}

// Superseded returns the result of a run that no pull request waits for any more.
func Superseded() github.Result {
	return github.Result{
		Conclusion: "cancelled",
		Title:      "No longer needed",
		Summary:    "The pull request was changed or closed before this run had finished.",
	}
}
