// Package describe writes a finding and its fix as Markdown, for the check run and for comments alike.
// All that it returns is bounded in size, whatever the repository holds.
package describe

import (
	"fmt"
	"strings"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/bot/markdown"
)

const (
	maxText         = 1500
	maxPath         = 400
	maxNotes        = 5
	maxEnvironments = 10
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
