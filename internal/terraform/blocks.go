package terraform

import (
	"bytes"
	"hash/maphash"
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// blockCache parses the text of each top-level block once in a run. A change or a fix leaves most blocks of its file
// as they were, and roots are often copies of each other. Its zero value is ready, and it is safe for concurrent use.
type blockCache struct {
	mu     sync.Mutex
	pieces map[uint64]*piece
}

// piece is whole lines of a file that hold only blocks.
type piece struct {
	text   []byte
	path   string
	start  hcl.Pos
	blocks hclsyntax.Blocks
}

var pieceSeed = maphash.MakeSeed()

// parse is hclsyntax.ParseConfig for a whole file. It takes a lone brace in the first column for the end of a block.
// Where that proves wrong, as in a heredoc, it parses the rest of the file at once.
func (c *blockCache) parse(src []byte, path string, at hcl.Pos) (*hcl.File, hcl.Diagnostics) {
	var blocks hclsyntax.Blocks
	// The parser would drop a byte order mark at the start of any piece.
	mark := []byte("\ufeff")
	divisible := !bytes.Contains(bytes.TrimPrefix(src, mark), mark)
	for divisible {
		at = afterComments(src, at)
		text := untilLoneBrace(src[at.Byte:])
		if text == nil {
			break
		}
		more := c.blocksOf(piece{text: text, path: path, start: at})
		if len(more) == 0 {
			break
		}
		blocks = append(blocks, more...)
		at = hcl.Pos{Line: at.Line + bytes.Count(text, []byte("\n")), Column: 1, Byte: at.Byte + len(text)}
	}
	file, diagnostics := hclsyntax.ParseConfig(src[at.Byte:], path, at)
	body, _ := file.Body.(*hclsyntax.Body)
	body.Blocks, body.SrcRange.Start = slices.Concat(blocks, body.Blocks), hcl.InitialPos
	return file, diagnostics
}

// blocksOf returns the blocks of a piece, or none if it is not all blocks or not safe to parse alone.
func (c *blockCache) blocksOf(p piece) hclsyntax.Blocks {
	key := maphash.Bytes(pieceSeed, p.text)
	c.mu.Lock()
	known := c.pieces[key]
	c.mu.Unlock()
	if known != nil && bytes.Equal(known.text, p.text) {
		return known.movedTo(p.path, p.start)
	}
	// A comment that the piece cuts short reads as code, which the guard of the whole file did not measure.
	if bytes.Contains(p.text, []byte("/*")) && guard(p.text, hclsyntax.LexConfig) != nil {
		return nil
	}
	file, diagnostics := hclsyntax.ParseConfig(p.text, p.path, p.start)
	body, _ := file.Body.(*hclsyntax.Body)
	if diagnostics.HasErrors() || len(body.Attributes) > 0 {
		return nil
	}
	p.blocks = body.Blocks
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pieces == nil {
		c.pieces = map[uint64]*piece{}
	}
	c.pieces[key] = &p
	return p.blocks
}

func (p *piece) movedTo(path string, start hcl.Pos) hclsyntax.Blocks {
	if path == p.path && start == p.start {
		return p.blocks
	}
	by := shift{path, start.Byte - p.start.Byte, start.Line - p.start.Line, map[*hclsyntax.AnonSymbolExpr]*hclsyntax.AnonSymbolExpr{}}
	return each(p.blocks, by.block)
}

// afterComments moves from the start of a line past the lines that are empty or start with #.
func afterComments(src []byte, at hcl.Pos) hcl.Pos {
	for line := range bytes.Lines(src[at.Byte:]) {
		if line[len(line)-1] != '\n' || line[0] != '#' && line[0] != '\n' && string(line) != "\r\n" {
			break
		}
		at.Line, at.Byte = at.Line+1, at.Byte+len(line)
	}
	return at
}

// untilLoneBrace returns the lines up to the first that is only a closing brace, or nothing if none is.
func untilLoneBrace(src []byte) []byte {
	end := 0
	for line := range bytes.Lines(src) {
		if end += len(line); string(line) == "}\n" || string(line) == "}\r\n" {
			return src[:end]
		}
	}
	return nil
}
