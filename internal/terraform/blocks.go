package terraform

import (
	"bytes"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// parse is hclsyntax.ParseConfig for a whole file. It takes a lone brace in the first column for the end of a block.
// Where that proves wrong, as in a heredoc, it parses the rest of the file at once.
func (c *pieceCache) parse(src []byte, path string, start hcl.Pos) (*hcl.File, hcl.Diagnostics) {
	var blocks hclsyntax.Blocks
	rest := piece{src, path, start}
	// The parser would drop a byte order mark at the start of any piece.
	mark := []byte("\ufeff")
	divisible := !bytes.Contains(bytes.TrimPrefix(src, mark), mark)
	for divisible {
		rest = rest.afterComments()
		block, after := rest.cut(throughLoneBrace(rest.text))
		if len(block.text) == 0 {
			break
		}
		body := c.body(block, c.parseBlock)
		if body == nil || len(body.Attributes) > 0 {
			break
		}
		blocks, rest = append(blocks, body.Blocks...), after
	}
	if len(rest.text) == 0 && len(blocks) > 0 {
		end := hcl.Range{Filename: path, Start: rest.start, End: rest.start}
		whole := hcl.Range{Filename: path, Start: start, End: rest.start}
		return &hcl.File{Body: &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, Blocks: blocks, SrcRange: whole, EndRange: end}}, nil
	}
	file, diagnostics := hclsyntax.ParseConfig(rest.text, path, rest.start)
	body, _ := file.Body.(*hclsyntax.Body)
	body.Blocks, body.SrcRange.Start = slices.Concat(blocks, body.Blocks), start
	return file, diagnostics
}

// throughLoneBrace returns the length of the lines up to the first that is only a closing brace, or 0 if none is.
func throughLoneBrace(text []byte) int {
	for end := 0; ; {
		brace := bytes.Index(text[end:], []byte("\n}"))
		if brace < 0 {
			return 0
		}
		end += brace + len("\n}")
		if n := emptyLine(text[end:]); n > 0 {
			return end + n
		}
	}
}

// longBlock is the size from which a block's paragraphs are worth keeping one by one.
const longBlock = 400

// parseBlock parses a piece that ends in a lone brace.
func (c *pieceCache) parseBlock(p piece) *hclsyntax.Body {
	if len(p.text) >= longBlock && paragraphLength(p.text) < len(p.text) {
		if body := c.parseParagraphs(p); body != nil {
			return body
		}
	}
	return p.parse()
}

// parseParagraphs parses the first line as an empty block, and fills it. It returns nil if the piece is not one block.
func (c *pieceCache) parseParagraphs(p piece) *hclsyntax.Body {
	header, rest := p.cut(bytes.IndexByte(p.text, '\n') + 1)
	header.text = slices.Concat(header.text, []byte("}"))
	outer := header.parse()
	if outer == nil || len(outer.Blocks) != 1 {
		return nil
	}
	block := outer.Blocks[0]
	rest, closer := rest.cut(bytes.LastIndexByte(rest.text, '}'))
	for rest = rest.afterComments(); len(rest.text) > 0; rest = rest.afterComments() {
		var paragraph piece
		paragraph, rest = rest.cut(paragraphLength(rest.text))
		if !appendBody(block.Body, c.body(paragraph, piece.parse)) {
			return nil
		}
	}
	end := hcl.Pos{Line: closer.start.Line, Column: 2, Byte: closer.start.Byte + 1}
	block.CloseBraceRange.Start, block.CloseBraceRange.End = closer.start, end
	block.Body.SrcRange.End, block.Body.EndRange.Start, block.Body.EndRange.End = end, end, end
	return outer
}

// paragraphLength ends a paragraph where an empty line is followed by one that is indented as a block's arguments are.
func paragraphLength(text []byte) int {
	end, gap := 0, false
	for line := range bytes.Lines(text) {
		if code := bytes.TrimLeft(line, " "); gap && len(line)-len(code) == 2 && code[0] != '}' && code[0] != ']' {
			break
		}
		end, gap = end+len(line), emptyLine(line) > 0
	}
	return end
}

// appendBody reports whether more is valid and repeats no argument.
func appendBody(body, more *hclsyntax.Body) bool {
	if more == nil {
		return false
	}
	for name, attribute := range more.Attributes {
		if body.Attributes[name] != nil {
			return false
		}
		body.Attributes[name] = attribute
	}
	body.Blocks = append(body.Blocks, more.Blocks...)
	return true
}
