package checkrun

import (
	"fmt"
	"strings"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/bot/describe"
	"github.com/ekscheck/ekscheck/internal/bot/markdown"
	"github.com/ekscheck/ekscheck/internal/report"
)

// GitHub takes 65,535 bytes. These leave room for the headings, and for a note about a button.
const (
	findingsBytes = 38_000
	listBytes     = 3_000
)

var leads = map[checks.Verdict]string{checks.Success: "Passed", checks.Neutral: "Passed, with something to review", checks.Failure: "Failed"}

func (o Outcome) summary(verdict checks.Verdict, title string) string {
	r := o.Report
	lead := fmt.Sprintf("**%s.** %s.", leads[verdict], title)
	if r.Roots > 0 {
		lead += fmt.Sprintf(" Checked %s and %s.", report.Count(r.Roots, "root"), report.Count(r.Clusters, "cluster"))
	}
	sections := []string{
		lead,
		headed("Ignores that this change adds", fit(o.newIgnores(), ignoreLine, "\n", listBytes)),
		headed("Left unchecked, which fails the check", fit(o.blocking(), notCheckedLine, "\n", listBytes)),
		headed("Open pull requests with the same head", fit(o.Peers, peerLine, "\n", listBytes)),
		o.settingsNote(),
		headed("New findings", fit(r.Findings, o.finding, "\n\n---\n\n", findingsBytes)),
		folded("Already on the base branch", r.Existing, findingLine),
		folded("Ignored before", filter(r.Ignored, func(f checks.Finding) bool { return !f.Ignore.New }), ignoreLine),
		folded("Not checked", filter(r.NotChecked, func(n checks.NotChecked) bool { return !n.Blocking }), notCheckedLine),
	}
	return strings.Join(filter(sections, func(s string) bool { return s != "" }), "\n\n")
}

func (o Outcome) settingsNote() string {
	if o.SettingsError == nil {
		return ""
	}
	return "**The default settings were used:** " + describe.Text(markdown.Clip(o.SettingsError.Error(), 500))
}

func (o Outcome) finding(f checks.Finding) string {
	if f.Fix == nil {
		return describe.Finding(f)
	}
	return describe.Finding(f) + "\n\n" + o.Fix(f)
}

func findingLine(f checks.Finding) string {
	return fmt.Sprintf("- %s %s at %s: %s", f.Severity, markdown.Code(f.Rule), describe.Place(f.Path, f.StartLine), describe.Text(f.Message))
}

func ignoreLine(f checks.Finding) string {
	reason := describe.Text(markdown.Clip(f.Ignore.Reason, 300))
	return fmt.Sprintf("- %s at %s: %s", markdown.Code(f.Rule), describe.Place(f.Ignore.Path, f.Ignore.Line), reason)
}

func notCheckedLine(n checks.NotChecked) string {
	return fmt.Sprintf("- %s: %s", describe.Place(n.Path, 0), describe.Text(markdown.Clip(n.Reason, 300)))
}

func peerLine(p Peer) string {
	return fmt.Sprintf("- #%d: %s against its own base. A commit has one run, so the worst result counts.", p.Number, p.Verdict)
}

func headed(heading, body string) string {
	if body == "" {
		return ""
	}
	return "### " + heading + "\n\n" + body
}

func folded[T any](heading string, items []T, write func(T) string) string {
	if len(items) == 0 {
		return ""
	}
	return fmt.Sprintf("<details><summary>%s (%d)</summary>\n\n%s\n\n</details>", heading, len(items), fit(items, write, "\n", listBytes))
}

// fit writes as many whole items as size bytes hold, and says how many are left out.
func fit[T any](items []T, write func(T) string, separator string, size int) string {
	var written []string
	for i, item := range items {
		text := write(item)
		if size -= len(text) + len(separator); size < 0 {
			return strings.Join(written, separator) + fmt.Sprintf("\n\n%d more did not fit. `ekscheck check` lists them all.", len(items)-i)
		}
		written = append(written, text)
	}
	return strings.Join(written, separator)
}

const (
	notePrefix    = "**Nothing was committed:** "
	noteSeparator = "\n\n---\n\n"
)

// WithRefusal returns a summary that begins with the reason why a button did nothing, in place of an earlier one.
func WithRefusal(summary, reason string) string {
	if strings.HasPrefix(summary, notePrefix) {
		_, summary, _ = strings.Cut(summary, noteSeparator)
	}
	return notePrefix + describe.Text(markdown.Clip(reason, 300)) + noteSeparator + summary
}
