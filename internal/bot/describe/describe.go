// Package describe writes a finding and its fix as Markdown, for the check run and for comments alike.
// All that it returns is bounded in size, whatever the repository holds.
package describe

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/bot/markdown"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/report"
)

const (
	maxText         = 1500
	maxPath         = 400
	maxNotes        = 5
	maxEnvironments = 10
	maxDiffBytes    = 10_000
)

// Text writes a sentence that may quote the repository.
func Text(text string) string { return markdown.Text(markdown.Clip(text, maxText)) }

// Place writes a path, and its line when it has one.
func Place(path string, line int) string {
	path = markdown.Clip(path, maxPath)
	if line > 0 {
		path = fmt.Sprintf("%s:%d", path, line)
	}
	return markdown.Code(path)
}

// Finding says what breaks, where, and with which error.
func Finding(f checks.Finding) string {
	parts := []string{
		fmt.Sprintf("**%s** %s at %s", f.Severity, markdown.Code(f.Rule), Place(f.Path, f.StartLine)),
		Text(f.Message),
	}
	var details []string
	for _, note := range f.Related[:min(len(f.Related), maxNotes)] {
		details = append(details, fmt.Sprintf("- %s: %s", Place(note.Path, note.StartLine), Text(markdown.Clip(note.Message, maxPath))))
	}
	if len(f.Environments) > 0 {
		details = append(details, "- In "+environments(f.Environments))
	}
	if f.Symptom != "" {
		details = append(details, "- You would see: "+markdown.Code(markdown.Clip(strings.Join(strings.Fields(f.Symptom), " "), maxText)))
	}
	if len(details) > 0 {
		parts = append(parts, strings.Join(details, "\n"))
	}
	return strings.Join(parts, "\n\n")
}

func environments(names []string) string {
	var shown []string
	for _, name := range names[:min(len(names), maxEnvironments)] {
		shown = append(shown, Place(name, 0))
	}
	if more := len(names) - len(shown); more > 0 {
		shown = append(shown, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(shown, ", ")
}

// FixTitle says what a fix does, what it changes when it is unsafe, and what it brings to light.
func FixTitle(fix *checks.Fix) string {
	text := "**Fix:** " + Text(fix.Title)
	if !fix.Safe {
		text += "\n\n**Unsafe, so read it first:** " + Text(fix.Effect)
	}
	if len(fix.Uncovers) > 0 {
		text += "\n\nThis fault hides another, which is reported once it is fixed: " + Text(strings.Join(fix.Uncovers, ", "))
	}
	return text
}

// Change is the pull request that fixes apply to.
type Change struct {
	Head    fs.FS
	BaseRef string
}

// Fix shows a finding's fix as a diff, with the command that applies it.
func (c Change) Fix(f checks.Finding) string {
	return strings.Join([]string{FixTitle(f.Fix), c.diff(f), "To apply it, run " + markdown.Code(c.command(f))}, "\n\n")
}

func (c Change) diff(f checks.Finding) string {
	if f.Sensitive {
		return "The diff is left out because its lines hold secret data."
	}
	patch, err := report.Diff(c.Head, f.Fix)
	if err != nil || len(patch) > maxDiffBytes {
		return "The diff cannot be shown here. Add `--diff` to the command to see it."
	}
	var lines []string
	for line := range strings.Lines(strings.ReplaceAll(patch, "\ufeff", "")) {
		lines = append(lines, report.Printable(strings.TrimRight(line, "\r\n")))
	}
	return markdown.Fence("diff", lines)
}

func (c Change) command(f checks.Finding) string {
	path := f.Path
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	words := []string{"ekscheck fix", shellWord(path), "--base", shellWord("origin/" + c.BaseRef), "--rule", f.Rule}
	if !f.Fix.Safe {
		words = append(words, "--unsafe")
	}
	return strings.Join(words, " ")
}

var shellSafe = lazy.Regexp(`^[\w./-]+$`)

func shellWord(word string) string {
	if shellSafe().MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
