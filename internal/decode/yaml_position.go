package decode

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// cursor turns the lines and columns of nodes, which come in order, into offsets.
type cursor struct {
	source               string
	offset, line, column int
}

func newCursor(source string) cursor {
	return cursor{source: source, offset: len(source) - len(strings.TrimPrefix(source, byteOrderMark)), line: 1, column: 1}
}

// start returns the offset of a node's content, after its anchor and tag.
func (c *cursor) start(n *yaml.Node) int {
	for c.offset < len(c.source) && (c.line < n.Line || c.line == n.Line && c.column < n.Column) {
		c.step()
	}
	offset := c.offset
	for _, present := range []bool{n.Anchor != "", n.Style&yaml.TaggedStyle != 0} {
		if present {
			offset = c.afterProperty(offset)
		}
	}
	return offset
}

func (c *cursor) step() {
	r, width := utf8.DecodeRuneInString(c.source[c.offset:])
	c.offset += width
	c.column++
	if r == '\n' || r == '\u0085' || r == '\u2028' || r == '\u2029' || r == '\r' && !strings.HasPrefix(c.source[c.offset:], "\n") {
		c.line, c.column = c.line+1, 1
	}
}

func (c *cursor) afterProperty(offset int) int {
	for offset < len(c.source) && !isSpace(c.source[offset]) {
		offset++
	}
	return skip(c.source, offset, "")
}

// skip moves past white space, comments and the characters in also.
func skip(source string, offset int, also string) int {
	for offset < len(source) {
		switch b := source[offset]; {
		case b == '#':
			offset = lineEnd(source, offset)
		case isSpace(b) || strings.IndexByte(also, b) >= 0:
			offset++
		default:
			return offset
		}
	}
	return offset
}

func lineEnd(source string, offset int) int {
	if i := strings.IndexByte(source[offset:], '\n'); i >= 0 {
		return offset + i
	}
	return len(source)
}

// scalarExtent returns where the text of the scalar at start lies, without quotes or a block's header, and where the
// scalar ends.
func scalarExtent(source string, n *yaml.Node, start int) (from, to, end int) {
	from = start
	switch {
	case start == len(source):
	case n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		to = closingQuote(source, start)
		return start + 1, to, min(to+1, len(source))
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		from = min(lineEnd(source, start)+1, len(source))
	}
	// Folding and indentation change only white space, so the other bytes can be counted off.
	to = from
	for i := range len(n.Value) {
		if isSpace(n.Value[i]) {
			continue
		}
		for to < len(source) && isSpace(source[to]) {
			to++
		}
		to = min(to+1, len(source))
	}
	for from < to && isSpace(source[from]) && !isSpace(n.Value[0]) {
		from++
	}
	return from, to, to
}
