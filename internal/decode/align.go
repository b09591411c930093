package decode

import (
	"bytes"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/value"
)

// alignment maps the bytes of a known string to the code that spells it. The two differ by escapes, and by the white
// space that heredocs and strip markers remove.
type alignment struct {
	filename string
	text     string
	code     []byte
	runs     []run
	// marks holds the position of every markEvery-th byte of code.
	marks []hcl.Pos
}

const markEvery = 64

// run is a stretch of text that stands in the code byte for byte, or one escaped character.
type run struct{ text, textEnd, code, codeEnd int }

// newAlignment returns nil unless the code at the origin of part spells it.
func newAlignment(part value.Value) *alignment {
	text, known := part.Text()
	origin := part.Origin()
	if !known || text == "" || origin == nil || origin.Home == nil || origin.Home.Read == nil {
		return nil
	}
	at := origin.Range
	if template, ok := origin.Expr.(*hclsyntax.TemplateExpr); ok && template.IsStringLiteral() {
		at = template.Parts[0].Range()
	}
	a := &alignment{filename: at.Filename, text: text, code: at.SliceBytes(origin.Home.Read(at.Filename))}
	if !a.match(false) && !a.match(true) {
		return nil
	}
	for offset, pos := 0, at.Start; offset <= len(a.code); offset += markEvery {
		a.marks = append(a.marks, pos)
		pos = advance(pos, a.code[offset:min(offset+markEvery, len(a.code))])
	}
	return a
}

// match finds the runs. Backslashes escape only in a quoted string.
func (a *alignment) match(quoted bool) bool {
	a.runs = nil
	i, j := 0, 0
	for i < len(a.text) && j < len(a.code) {
		spelt, width := unescape(a.code[j:], quoted)
		switch {
		case width > 0 && strings.HasPrefix(a.text[i:], spelt):
			a.runs = append(a.runs, run{i, i + len(spelt), j, j + width})
			i, j = i+len(spelt), j+width
		case a.text[i] == a.code[j]:
			a.extend(i, j)
			i, j = i+1, j+1
		case isSpace(a.code[j]):
			j++
		default:
			return false
		}
	}
	return len(a.runs) > 0 && strings.TrimSpace(a.text[i:]) == "" && len(bytes.TrimSpace(a.code[j:])) == 0
}

func (a *alignment) extend(i, j int) {
	if n := len(a.runs); n > 0 {
		if last := &a.runs[n-1]; last.codeEnd == j && last.textEnd-last.text == last.codeEnd-last.code {
			last.textEnd, last.codeEnd = i+1, j+1
			return
		}
	}
	a.runs = append(a.runs, run{i, i + 1, j, j + 1})
}

// unescape returns the text of the escape that code starts with, and its width, which is 0 when there is none.
func unescape(code []byte, quoted bool) (string, int) {
	const longest = len(`\U0010FFFF`)
	switch {
	case len(code) > 2 && code[2] == '{' && code[0] == code[1] && (code[0] == '$' || code[0] == '%'):
		return string(code[1:3]), 3
	case quoted && code[0] == '\\':
		escape := string(code[:min(longest, len(code))])
		if r, _, rest, err := strconv.UnquoteChar(escape, '"'); err == nil {
			return string(r), len(escape) - len(rest)
		}
	}
	return "", 0
}

// locate returns the code for the text from start to end, and whether the two are the same bytes.
func (a *alignment) locate(start, end int) (hcl.Range, bool) {
	start = min(max(start, 0), len(a.text))
	end = min(max(end, start), len(a.text))
	from := a.runAt(start).codeOffset(start)
	to := from
	if end > start {
		to = a.runAt(end - 1).codeOffset(end)
	}
	at := hcl.Range{Filename: a.filename, Start: a.position(from), End: a.position(to)}
	return at, string(a.code[from:to]) == a.text[start:end]
}

func (a *alignment) runAt(offset int) run {
	return a.runs[sort.Search(len(a.runs)-1, func(i int) bool { return a.runs[i].textEnd > offset })]
}

func (r run) codeOffset(offset int) int {
	if offset >= r.textEnd {
		return r.codeEnd
	}
	return r.code + offset - r.text
}

func (a *alignment) position(offset int) hcl.Pos {
	return advance(a.marks[offset/markEvery], a.code[offset-offset%markEvery:offset])
}

func advance(pos hcl.Pos, over []byte) hcl.Pos {
	pos.Byte += len(over)
	for _, b := range over {
		if b == '\n' {
			pos.Line, pos.Column = pos.Line+1, 1
		} else if utf8.RuneStart(b) {
			pos.Column++
		}
	}
	return pos
}

func isSpace(b byte) bool { return b == ' ' || b == '\t' || b == '\r' || b == '\n' }
