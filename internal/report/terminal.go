package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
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

const maxLineWidth = 160

// cut shortens a line of source that would flood the screen.
func cut(line string) string {
	if utf8.RuneCountInString(line) <= maxLineWidth {
		return line
	}
	return string([]rune(line)[:maxLineWidth]) + "…"
}

// style is an SGR parameter.
type style string

const (
	plain  style = ""
	bold   style = "1"
	dim    style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

// painter colours text, when it is true.
type painter bool

func (p painter) paint(s style, text string) string {
	if !p || s == plain {
		return text
	}
	return fmt.Sprintf("\x1b[%sm%s\x1b[0m", s, text)
}

// showDiff returns the lines of a patch as they are shown on a screen.
func showDiff(patch string, color bool) []string {
	styles := map[byte]style{'+': green, '-': red, '@': cyan}
	var lines []string
	for line := range strings.Lines(patch) {
		text := strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\ufeff", "")
		lines = append(lines, painter(color).paint(styles[line[0]], Printable(cut(text))))
	}
	return lines
}
