package describe

import (
	"io/fs"
	"strings"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/bot/markdown"
	"github.com/ekscheck/ekscheck/internal/report"
)

const maxDiffBytes = 10_000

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
	return markdown.Fence("diff", report.DiffLines(patch))
}

func (c Change) command(f checks.Finding) string {
	scope := report.Scope{Path: f.Path, Base: "origin/" + c.BaseRef, Rules: []string{f.Rule}}
	if f.Fix.Safe {
		return scope.Command("fix")
	}
	return scope.Command("fix", "--unsafe")
}
