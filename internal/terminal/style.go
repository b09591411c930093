package terminal

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
)

// Style is an SGR parameter.
type Style string

// The styles in use.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

// Painter colours text, when it is true.
type Painter bool

// PainterFor colours what goes to a terminal, unless its user has asked for no colour.
func PainterFor(w io.Writer) Painter {
	return Painter(Is(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb")
}

// Paint returns text in a style.
func (p Painter) Paint(s Style, text string) string {
	if !p || s == Plain {
		return text
	}
	return fmt.Sprintf("\x1b[%sm%s\x1b[0m", s, text)
}

// Is reports whether w is a terminal.
func Is(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
