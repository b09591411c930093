// Package report writes a checks.Report for people and for other programs.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/terminal"
)

// Run is a report with what is needed to show it.
type Run struct {
	*checks.Report
	Scope
	terminal.Painter
	// Head is the tree that was checked.
	Head fs.FS
	// Version is the version of ekscheck.
	Version string
}

// Formats holds the writers by name.
var Formats = map[string]func(io.Writer, Run) error{"text": Text, "json": JSON, "sarif": SARIF, "github": GitHub}

// JSON writes the report in its own stable format.
func JSON(w io.Writer, run Run) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(run.Report)
}

// summary says in one line what was found and what was looked at.
func (run Run) summary() string {
	adjective := ""
	if run.Base != "" {
		adjective = "new "
	}
	found := Tally(run.Findings, adjective)
	if found == nil {
		found = []string{"No " + adjective + "findings"}
	}
	line := fmt.Sprintf("%s in %s, %s.", strings.Join(found, ", "), Count(run.Roots, "root"), Count(run.Clusters, "cluster"))
	switch {
	case run.Roots == 0 && len(run.Findings) == 0 && run.Base != "":
		line = "The change affects no Terraform."
	case run.Roots == 0 && len(run.Findings) == 0:
		line = "No Terraform to check."
	}
	if n := len(run.Existing); n > 0 {
		line += fmt.Sprintf(" %s that the base has too.", Count(n, "finding"))
	}
	if n := len(run.Ignored); n > 0 {
		line += fmt.Sprintf(" %d ignored.", n)
	}
	if slices.ContainsFunc(run.NotChecked, func(n checks.NotChecked) bool { return n.Blocking }) {
		line += " Part of the change was not checked."
	}
	return line
}

// Tally counts findings by severity, worst first: "2 new errors", "1 new notice". The adjective ends in a space.
func Tally(findings []checks.Finding, adjective string) []string {
	counts := map[checks.Severity]int{}
	for _, f := range findings {
		counts[f.Severity]++
	}
	var parts []string
	for _, severity := range []checks.Severity{checks.Error, checks.Warning, checks.Notice} {
		if counts[severity] > 0 {
			parts = append(parts, Count(counts[severity], adjective+string(severity)))
		}
	}
	return parts
}

// details returns the lines that follow a finding's message in every format.
func details(f checks.Finding) []string {
	var lines []string
	if f.Root != "" && f.Root != path.Dir(f.Path) {
		lines = append(lines, "root: "+f.Root)
	}
	if len(f.Environments) > 0 {
		lines = append(lines, "environments: "+strings.Join(f.Environments, ", "))
	}
	if f.Symptom != "" {
		lines = append(lines, "symptom: "+f.Symptom)
	}
	return lines
}

func noteLine(n checks.Note) string { return fmt.Sprintf("%s:%d: %s", n.Path, n.StartLine, n.Message) }

func notCheckedLine(n checks.NotChecked) string { return "not checked: " + n.Path + ": " + n.Reason }

func fixLines(fix *checks.Fix) []string {
	lines := []string{"fix: " + fix.Title}
	if !fix.Safe {
		lines[0] = "fix (unsafe): " + fix.Title
	}
	if fix.Effect != "" {
		lines = append(lines, "effect: "+fix.Effect)
	}
	if len(fix.Uncovers) > 0 {
		lines = append(lines, "it uncovers: "+strings.Join(fix.Uncovers, ", "))
	}
	return lines
}

// Count writes a number with its noun: "1 root", "2 roots".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "x"):
		return fmt.Sprintf("%d %ses", n, noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
