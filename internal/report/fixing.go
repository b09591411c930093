package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/terminal"
)

// Fixing is the outcome of applying fixes.
type Fixing struct {
	Scope
	Fixed []checks.Finding
	// Left is the report on the fixed tree.
	Left  *checks.Report
	Files int
	// Written is false when the fixes were only shown.
	Written bool
}

// Write says what was fixed, what was held back and what is left.
func (x Fixing) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	say := func(f checks.Finding, what, title string) {
		fmt.Fprintln(out, terminal.Printable(fmt.Sprintf("%s:%d: %s: %s [%s]", f.Path, f.StartLine, what, title, f.Rule)))
		if f.Fix != nil && f.Fix.Effect != "" {
			fmt.Fprintln(out, terminal.Printable("  effect: "+f.Fix.Effect))
		}
	}
	each, all := "fixed", "Applied"
	if !x.Written {
		each, all = "would fix", "Would apply"
	}
	for _, f := range x.Fixed {
		say(f, each, f.Fix.Title)
	}
	unsafe := 0
	for _, f := range x.Left.Findings {
		switch {
		case f.Fix != nil && !f.Fix.Safe:
			unsafe++
			say(f, "held back as unsafe", f.Fix.Title)
		case f.FixRefused != "":
			say(f, "held back", f.FixRefused)
		}
	}
	for _, n := range x.Left.NotChecked {
		fmt.Fprintln(out, terminal.Printable(notCheckedLine(n)))
	}
	sentences := []string{"No fix applied."}
	if len(x.Fixed) > 0 {
		sentences[0] = fmt.Sprintf("%s %s to %s.", all, Count(len(x.Fixed), "fix"), Count(x.Files, "file"))
	}
	if unsafe > 0 {
		sentences = append(sentences, fmt.Sprintf("--unsafe applies %d more.", unsafe))
	}
	if left := len(x.Left.Findings) - unsafe; left > 0 {
		sentences = append(sentences, fmt.Sprintf("%s left to mend by hand: see `%s`.", Count(left, "finding"), x.Command("check")))
	}
	fmt.Fprintln(out, strings.Join(sentences, " "))
	return out.Flush()
}
