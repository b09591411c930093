package terraform

import (
	"bytes"
	"hash/maphash"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// piece is whole lines of a file. Pieces that each parse alone parse the same when they follow one another.
type piece struct {
	text  []byte
	path  string
	start hcl.Pos
}

// cut returns the first n bytes, which are whole lines, and the rest.
func (p piece) cut(n int) (first, rest piece) {
	next := hcl.Pos{Line: p.start.Line + bytes.Count(p.text[:n], []byte("\n")), Column: 1, Byte: p.start.Byte + n}
	return piece{p.text[:n], p.path, p.start}, piece{p.text[n:], p.path, next}
}

// afterComments leaves out the first lines that are empty or only a # comment.
func (p piece) afterComments() piece {
	n := 0
	for line := range bytes.Lines(p.text) {
		if code := bytes.TrimLeft(line, " "); line[len(line)-1] != '\n' || code[0] != '#' && emptyLine(code) == 0 {
			break
		}
		n += len(line)
	}
	_, rest := p.cut(n)
	return rest
}

// emptyLine returns the length of the line end with which text starts, or 0.
func emptyLine(text []byte) int {
	switch {
	case bytes.HasPrefix(text, []byte("\n")):
		return 1
	case bytes.HasPrefix(text, []byte("\r\n")):
		return 2
	}
	return 0
}

// parse returns nil if the piece is not valid, or not safe to parse alone.
func (p piece) parse() *hclsyntax.Body {
	// A comment that the piece cuts short reads as code, which the guard of the whole file did not measure.
	if bytes.Contains(p.text, []byte("/*")) && guard(p.text, hclsyntax.LexConfig) != nil {
		return nil
	}
	file, diagnostics := hclsyntax.ParseConfig(p.text, p.path, p.start)
	if diagnostics.HasErrors() {
		return nil
	}
	return file.Body.(*hclsyntax.Body)
}

// pieceCache parses each text once in a run. A change or a fix leaves most of its file as it was, and roots are often
// copies of each other. Its zero value is ready, and it is safe for concurrent use.
type pieceCache struct {
	mu     sync.Mutex
	pieces map[pieceKey]*parsedPiece
}

// pieceKey finds a text where it first stood in one file, or with no path in any.
type pieceKey struct {
	hash uint64
	path string
}

type parsedPiece struct {
	piece
	body *hclsyntax.Body
}

var pieceSeed = maphash.MakeSeed()

// body returns what parse makes of the piece, or a copy of what it made of the same text elsewhere.
func (c *pieceCache) body(p piece, parse func(piece) *hclsyntax.Body) *hclsyntax.Body {
	anywhere := pieceKey{hash: maphash.Bytes(pieceSeed, p.text)}
	here := pieceKey{anywhere.hash, p.path}
	if known := c.find(here, p.text); known != nil {
		return known.movedTo(p)
	}
	parsed := &parsedPiece{piece: p}
	if known := c.find(anywhere, p.text); known != nil {
		parsed.body = known.movedTo(p)
	} else if parsed.body = parse(p); parsed.body == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pieces == nil {
		c.pieces = map[pieceKey]*parsedPiece{}
	}
	c.pieces[anywhere], c.pieces[here] = parsed, parsed
	return parsed.body
}

func (c *pieceCache) find(key pieceKey, text []byte) *parsedPiece {
	c.mu.Lock()
	defer c.mu.Unlock()
	if known := c.pieces[key]; known != nil && bytes.Equal(known.text, text) {
		return known
	}
	return nil
}

func (p *parsedPiece) movedTo(to piece) *hclsyntax.Body {
	if to.path == p.path && to.start == p.start {
		return p.body
	}
	return shift{to.path, to.start.Byte - p.start.Byte, to.start.Line - p.start.Line, map[*hclsyntax.AnonSymbolExpr]*hclsyntax.AnonSymbolExpr{}}.body(p.body)
}
