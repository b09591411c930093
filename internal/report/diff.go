package report

import (
	"io"
	"io/fs"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/autofix"
	"github.com/ekscheck/ekscheck/internal/terminal"
)

// Diff returns what a fix does to the tree, as a patch that git apply accepts.
func Diff(head fs.FS, fix *checks.Fix) (string, error) {
	files, err := autofix.Apply(head, autofix.Edits(fix))
	if err != nil {
		return "", err
	}
	changes, err := autofix.Changes(head, files)
	return patchOf(changes), err
}

func patchOf(changes []autofix.Change) string {
	var patch strings.Builder
	for _, c := range changes {
		patch.WriteString(FileDiff(c.Path, c.Before, c.After))
	}
	return patch.String()
}

// FileDiff returns the patch from one version of a file to another.
func FileDiff(path string, before, after []byte) string {
	return udiff.Unified(diffLabel("a/"+path), diffLabel("b/"+path), string(before), string(after))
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
	patch := patchOf(changes)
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
