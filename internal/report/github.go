package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/ekscheck/ekscheck/internal/terminal"
)

var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub writes the workflow commands that GitHub Actions turns into annotations.
func GitHub(w io.Writer, run Run) error {
	out := bufio.NewWriter(w)
	annotate := func(level, path, lines, title string, message ...string) {
		for i := range message {
			message[i] = terminal.Printable(message[i])
		}
		fmt.Fprintf(out, "::%s file=%s,%stitle=%s::%s\n", level, escapeProperty.Replace(terminal.Printable(path)), lines,
			escapeProperty.Replace(title), escapeData.Replace(strings.Join(message, "\n")))
	}
	for _, f := range run.Findings {
		message := []string{f.Message}
		for _, note := range f.Related {
			message = append(message, noteLine(note))
		}
		message = append(message, details(f)...)
		if f.Fix != nil {
			message = append(message, fixLines(f.Fix)...)
		}
		annotate(string(f.Severity), f.Path, fmt.Sprintf("line=%d,endLine=%d,", f.StartLine, f.EndLine), f.Rule, message...)
	}
	for _, f := range run.Ignored {
		if f.Ignore.New {
			annotate("notice", f.Ignore.Path, fmt.Sprintf("line=%d,", f.Ignore.Line), "new ignore of "+f.Rule, f.Ignore.Reason)
		}
	}
	for _, n := range run.NotChecked {
		level := "notice"
		if n.Blocking {
			level = "error"
		}
		annotate(level, n.Path, "", "not checked", n.Reason)
	}
	fmt.Fprintln(out, run.summary())
	return out.Flush()
}
