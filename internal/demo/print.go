package demo

import (
	"fmt"
	"io"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/githubtest"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/terminal"
)

const width = 100

// printer shows on a terminal what GitHub would show on a page.
type printer struct {
	out io.Writer
	terminal.Painter
}

func (p printer) line(style terminal.Style, text string) {
	fmt.Fprintln(p.out, p.Paint(style, strings.TrimRight(text, " \n")))
}

func (p printer) step(n int, text string) {
	if n > 1 {
		fmt.Fprintln(p.out)
	}
	p.line(terminal.Bold, fmt.Sprintf("%d. %s", n, text))
}

func (p printer) note(text string) {
	for line := range strings.Lines(text) {
		p.line(terminal.Dim, "   "+line)
	}
}

func (p printer) run(run githubtest.Run) {
	style, mark := terminal.Red, "✗"
	if run.Conclusion == string(checks.Success) {
		style, mark = terminal.Green, "✓"
	}
	p.line(style, fmt.Sprintf("\n   %s %s: %s. %s", mark, run.Name, run.Conclusion, run.Output.Title))
	for _, a := range run.Output.Annotations {
		p.line(terminal.Plain, fmt.Sprintf("     %s:%d %s", a.Path, a.StartLine, a.Title))
	}
}

var markup = lazy.Regexp("<!--.*-->\n|\\*\\*|`")

// comment shows a comment's text, and its suggestion against the lines of file that it replaces.
func (p printer) comment(c githubtest.Comment, file string) {
	fmt.Fprintln(p.out)
	prose, _, _ := strings.Cut(c.Body, "\n```suggestion")
	prose = strings.ReplaceAll(markup().ReplaceAllString(prose, ""), "\n\n", "\n")
	style := terminal.Bold
	for line := range strings.Lines(wordwrap.WrapString(prose, width)) {
		p.line(style, "   │ "+line)
		style = terminal.Plain
	}
	suggested, ok := c.Suggestion()
	if !ok {
		return
	}
	p.line(terminal.Dim, "   │ Suggested change")
	for _, line := range strings.Split(file, "\n")[c.First-1 : c.Last] {
		p.line(terminal.Red, "   │ - "+line)
	}
	for line := range strings.Lines(suggested) {
		p.line(terminal.Green, "   │ + "+line)
	}
}
