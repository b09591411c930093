package report

import (
	"io"
	"io/fs"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/autofix"
	"github.com/ekscheck/ekscheck/internal/terminal"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// Diff returns what a fix does to the tree, for a log or a comment. Lines around the change are shown only in code:
// in a file of values, the next one may be a password.
func Diff(head fs.FS, fix *checks.Fix) (string, error) {
	files, err := autofix.Apply(head, autofix.Edits(fix))
	if err != nil {
		return "", err
	}
	changes, err := autofix.Changes(head, files)
	var patch strings.Builder
	for _, c := range changes {
		around := 0
		if terraform.IsConfig(c.Path) {
			around = udiff.DefaultContextLines
		}
		patch.WriteString(unified(c.Path, string(c.Before), string(c.After), around))
	}
	return patch.String(), err
}

// FileDiff returns the patch from one version of a file to another, which git apply accepts.
func FileDiff(path string, before, after []byte) string {
	return unified(path, string(before), string(after), udiff.DefaultContextLines)
}

func unified(path, before, after string, around int) string {
	// It fails only for edits that do not fit the text.
	patch, _ := udiff.ToUnified(diffLabel("a/"+path), diffLabel("b/"+path), before, udiff.Lines(before, after), around)
	return patch
}

// diffLabel writes a name as git does: quoted if it would not stay on its line, and ended by a tab if it has a space.
func diffLabel(name string) string {
	switch {
	case strings.ContainsAny(name, "\t\r\n\"\\"):
		return `"` + escapeLabel.Replace(name) + `"`
	case strings.Contains(name, " "):
		return name + "\t"
	}
	return name
}

var escapeLabel = strings.NewReplacer("\t", `\t`, "\r", `\r`, "\n", `\n`, `"`, `\"`, `\`, `\\`)

// Patch writes changes as a patch: byte for byte for a program, or made printable for a terminal.
func Patch(w io.Writer, changes []autofix.Change) error {
	var patch string
	for _, c := range changes {
		patch += FileDiff(c.Path, c.Before, c.After)
	}
	if terminal.Is(w) && patch != "" {
		patch = strings.Join(showDiff(patch, terminal.PainterFor(w)), "\n") + "\n"
	}
	_, err := io.WriteString(w, patch)
	return err
}

// DiffLines returns the lines of a patch as a person reads them.
func DiffLines(patch string) []string {
	var lines []string
	for line := range strings.Lines(strings.ReplaceAll(patch, "\ufeff", "")) {
		lines = append(lines, terminal.Printable(strings.TrimSuffix(strings.TrimRight(line, "\r\n"), "\t")))
	}
	return lines
}

var diffStyles = map[byte]terminal.Style{'+': terminal.Green, '-': terminal.Red, '@': terminal.Cyan}

// showDiff returns the lines of a patch as they are shown on a screen.
func showDiff(patch string, painter terminal.Painter) []string {
	lines := DiffLines(patch)
	for i, line := range lines {
		lines[i] = painter.Paint(diffStyles[line[0]], cut(line))
	}
	return lines
}
