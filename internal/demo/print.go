package demo

import (
	"fmt"
	"io"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/githubtest"
	"github.com/ekscheck/ekscheck/internal/lazy"
)

const width = 100

// SGR parameters.
const (
	plain = 0
	bold  = 1
	dim   = 2
	red   = 31
	green = 32
)

// printer shows on a terminal what GitHub would show on a page.
type printer struct {
	out   io.Writer
	color bool
}

func (p printer) line(style int, text string) {
	text = strings.TrimRight(text, " \n")
	if p.color {
		text = fmt.Sprintf("\x1b[%dm%s\x1b[0m", style, text)
	}
	fmt.Fprintln(p.out, text)
}

func (p printer) step(n int, text string) {
	if n > 1 {
		fmt.Fprintln(p.out)
	}
	p.line(bold, fmt.Sprintf("%d. %s", n, text))
}

func (p printer) note(text string) {
	for line := range strings.Lines(text) {
		p.line(dim, "   "+line)
	}
}

func (p printer) run(run githubtest.Run) {
	style, mark := red, "✗"
	if run.Conclusion == string(checks.Success) {
		style, mark = green, "✓"
	}
	p.line(style, fmt.Sprintf("\n   %s %s: %s. %s", mark, run.Name, run.Conclusion, run.Output.Title))
	for _, a := range run.Output.Annotations {
		p.line(plain, fmt.Sprintf("     %s:%d %s", a.Path, a.StartLine, a.Title))
	}
}

var markup = lazy.Regexp("<!--.*-->\n|\\*\\*|`")

// comment shows a comment's text, and its suggestion against the lines of file that it replaces.
func (p printer) comment(c githubtest.Comment, file string) {
	fmt.Fprintln(p.out)
	prose, _, _ := strings.Cut(c.Body, "\n```suggestion")
	prose = strings.ReplaceAll(markup().ReplaceAllString(prose, ""), "\n\n", "\n")
	style := bold
	for line := range strings.Lines(wordwrap.WrapString(prose, width)) {
		p.line(style, "   │ "+line)
		style = plain
	}
	suggested, ok := c.Suggestion()
	if !ok {
		return
	}
	p.line(dim, "   │ Suggested change")
	for _, line := range strings.Split(file, "\n")[c.First-1 : c.Last] {
		p.line(red, "   │ - "+line)
	}
	for line := range strings.Lines(suggested) {
		p.line(green, "   │ + "+line)
	}
}
