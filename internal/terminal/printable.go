// Package terminal writes text for a screen or a CI log.
package terminal

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable makes text from a repository harmless on a terminal and in a CI log: it stays on one line, and what would
// move the cursor or reorder the line is written as an escape.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r != '\t' && (unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	// GitHub Actions obeys "::" at the start of a line, and "##[" anywhere in it.
	safe := strings.ReplaceAll(out.String(), "##[", `##\[`)
	if strings.HasPrefix(strings.TrimSpace(safe), "::") {
		safe = strings.Replace(safe, "::", `\::`, 1)
	}
	return safe
}
