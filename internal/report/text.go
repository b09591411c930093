package report

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/terminal"
)

var severityStyles = map[checks.Severity]terminal.Style{checks.Error: terminal.Red, checks.Warning: terminal.Yellow, checks.Notice: terminal.Cyan}

// Text writes the report for a person: each finding with its source line, its cause and its fix.
func Text(w io.Writer, run Run) error {
	t := textWriter{bufio.NewWriter(w), run}
	for _, f := range run.Findings {
		if err := t.finding(f); err != nil {
			return err
		}
	}
	for _, f := range run.Ignored {
		if f.Ignore.New {
			t.line("", terminal.Plain, fmt.Sprintf("%s:%d: new ignore of %s: %s", f.Ignore.Path, f.Ignore.Line, f.Rule, f.Ignore.Reason))
		}
	}
	for _, n := range run.NotChecked {
		t.line("", terminal.Dim, notCheckedLine(n))
	}
	t.line("", terminal.Bold, run.summary())
	if hint := run.fixHint(); hint != "" {
		t.line("", terminal.Plain, hint)
	}
	return t.out.Flush()
}

type textWriter struct {
	out *bufio.Writer
	run Run
}

func (t textWriter) line(indent string, s terminal.Style, text string) {
	fmt.Fprintln(t.out, indent+t.run.Paint(s, terminal.Printable(text)))
}

func (t textWriter) finding(f checks.Finding) error {
	place := fmt.Sprintf("%s:%d:%d:", f.Path, f.StartLine, max(f.StartColumn, 1))
	fmt.Fprintln(t.out, t.run.Paint(terminal.Bold, terminal.Printable(place)), t.run.Paint(severityStyles[f.Severity], string(f.Severity)+":"),
		terminal.Printable(f.Message), t.run.Paint(terminal.Dim, "["+f.Rule+"]"))
	if err := t.source(f); err != nil {
		return err
	}
	for _, note := range f.Related {
		t.line("  ", terminal.Plain, noteLine(note))
	}
	for _, line := range details(f) {
		t.line("  ", terminal.Plain, line)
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
	fmt.Fprintf(t.out, "  %s %s\n", t.run.Paint(terminal.Dim, number+" |"), terminal.Printable(cut(string(text))))
	fmt.Fprintf(t.out, "  %s %s%s\n", t.run.Paint(terminal.Dim, gutter+" |"), blank(terminal.Printable(string(text[:column]))), t.run.Paint(severityStyles[f.Severity], "^"))
	return nil
}

const maxLineWidth = 160

// cut shortens a line of source that would flood the screen.
func cut(line string) string {
	if utf8.RuneCountInString(line) <= maxLineWidth {
		return line
	}
	return string([]rune(line)[:maxLineWidth]) + "…"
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
		t.line("  ", terminal.Plain, line)
	}
	if f.Sensitive {
		t.line("    ", terminal.Dim, "(the lines hold secret data; add --diff to the fix command to see them)")
		return nil
	}
	patch, err := Diff(t.run.Head, f.Fix)
	for _, line := range showDiff(patch, t.run.Painter) {
		fmt.Fprintln(t.out, strings.TrimRight("    "+line, " "))
	}
	return err
}

// fixHint gives the command that applies the fixes shown. It may apply more, such as those past a run's limit.
func (run Run) fixHint() string {
	var safe, unsafe int
	applies := "applies"
	for _, f := range run.Findings {
		switch {
		case f.FixRefused != "":
			applies = "applies at least"
		case f.Fix == nil:
		case f.Fix.Safe:
			safe++
		default:
			unsafe++
		}
	}
	switch {
	case safe > 0 && unsafe > 0:
		return fmt.Sprintf("`%s` %s %s, and %d more with --unsafe.", run.Command("fix"), applies, Count(safe, "fix"), unsafe)
	case safe > 0:
		return fmt.Sprintf("`%s` %s %s.", run.Command("fix"), applies, Count(safe, "fix"))
	case unsafe > 0:
		return fmt.Sprintf("`%s` %s %s.", run.Command("fix", "--unsafe"), applies, Count(unsafe, "fix"))
	}
	return ""
}
