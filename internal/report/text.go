package report

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"github.com/ekscheck/ekscheck/checks"
)

var severityStyles = map[checks.Severity]style{checks.Error: red, checks.Warning: yellow, checks.Notice: cyan}

// Text writes the report for a person: each finding with its source line, its cause and its fix.
func Text(w io.Writer, run Run) error {
	t := textWriter{bufio.NewWriter(w), painter(run.Color), run}
	for _, f := range run.Findings {
		if err := t.finding(f); err != nil {
			return err
		}
	}
	for _, f := range run.Ignored {
		if f.Ignore.New {
			t.line("", plain, fmt.Sprintf("%s:%d: new ignore of %s: %s", f.Ignore.Path, f.Ignore.Line, f.Rule, f.Ignore.Reason))
		}
	}
	for _, n := range run.NotChecked {
		t.line("", dim, notCheckedLine(n))
	}
	t.line("", bold, run.summary())
	if hint := fixHint(run.Findings); hint != "" {
		t.line("", plain, hint)
	}
	return t.out.Flush()
}

type textWriter struct {
	out *bufio.Writer
	painter
	run Run
}

func (t textWriter) line(indent string, s style, text string) {
	fmt.Fprintln(t.out, indent+t.paint(s, Printable(text)))
}

func (t textWriter) finding(f checks.Finding) error {
	place := fmt.Sprintf("%s:%d:%d:", f.Path, f.StartLine, max(f.StartColumn, 1))
	fmt.Fprintln(t.out, t.paint(bold, Printable(place)), t.paint(severityStyles[f.Severity], string(f.Severity)+":"),
		Printable(f.Message), t.paint(dim, "["+f.Rule+"]"))
	if err := t.source(f); err != nil {
		return err
	}
	for _, note := range f.Related {
		t.line("  ", plain, noteLine(note))
	}
	for _, line := range details(f) {
		t.line("  ", plain, line)
	}
	if f.Fix != nil {
		if err := t.fix(f); err != nil {
			return err
		}
	}
	return t.out.WriteByte('\n')
}

// source shows the finding's first line, with a mark under the column.
func (t textWriter) source(f checks.Finding) error {
	if f.Sensitive {
		return nil
	}
	data, err := fs.ReadFile(t.run.Head, f.Path)
	if err != nil {
		return err
	}
	lines := strings.SplitN(strings.TrimPrefix(string(data), "\ufeff"), "\n", f.StartLine+1)
	if f.StartLine < 1 || f.StartLine > len(lines) {
		return nil
	}
	text := []rune(strings.TrimRight(lines[f.StartLine-1], "\r"))
	column := min(max(f.StartColumn-1, 0), len(text))
	if column > maxLineWidth-20 {
		text, column = append([]rune("…"), text[column-40:]...), 41
	}
	number := strconv.Itoa(f.StartLine)
	gutter := strings.Repeat(" ", len(number))
	fmt.Fprintf(t.out, "  %s %s\n", t.paint(dim, number+" |"), Printable(cut(string(text))))
	fmt.Fprintf(t.out, "  %s %s%s\n", t.paint(dim, gutter+" |"), blank(Printable(string(text[:column]))), t.paint(severityStyles[f.Severity], "^"))
	return nil
}

// blank returns white space as wide as text.
func blank(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, text)
}

func (t textWriter) fix(f checks.Finding) error {
	for _, line := range fixLines(f.Fix) {
		t.line("  ", plain, line)
	}
	if f.Sensitive {
		t.line("    ", dim, "(the lines hold secret data; ekscheck fix --diff shows them)")
		return nil
	}
	patch, err := Diff(t.run.Head, f.Fix)
	for _, line := range showDiff(patch, t.run.Color) {
		fmt.Fprintln(t.out, strings.TrimRight("    "+line, " "))
	}
	return err
}

func fixHint(findings []checks.Finding) string {
	var safe, unsafe int
	for _, f := range findings {
		switch {
		case f.Fix == nil:
		case f.Fix.Safe:
			safe++
		default:
			unsafe++
		}
	}
	switch {
	case safe > 0 && unsafe > 0:
		return fmt.Sprintf("`ekscheck fix` applies %s, and %d more with --unsafe.", Count(safe, "fix"), unsafe)
	case safe > 0:
		return fmt.Sprintf("`ekscheck fix` applies %s.", Count(safe, "fix"))
	case unsafe > 0:
		return fmt.Sprintf("`ekscheck fix --unsafe` applies %s.", Count(unsafe, "fix"))
	}
	return ""
}
