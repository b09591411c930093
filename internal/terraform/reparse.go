package terraform

import (
	"bytes"
	"path"
	"slices"
	"sort"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// reparse is parseFile for a new content of a file. Every fix is tried on such a file, and most touch one block, so it
// parses only from the first top-level block that changed to the last.
func reparse(earlier *File, src []byte) (*File, error) {
	if earlier.Body != nil && !earlier.JSON && path.Base(earlier.Path) != LockFile && guard(src, hclsyntax.LexConfig) == nil {
		if body := spliced(earlier, src); body != nil {
			return &File{Path: earlier.Path, Bytes: src, Body: body}, nil
		}
	}
	return parseFile(earlier.Path, src)
}

// spliced returns the body of src, or nil if it takes a whole parse to tell.
func spliced(earlier *File, src []byte) *hclsyntax.Body {
	blocks, grown := earlier.Body.Blocks, len(src)-len(earlier.Bytes)
	// startsAlike holds of the blocks before the change, and endsAlike of those after it.
	startsAlike := func(b *hclsyntax.Block) bool { return bytes.HasPrefix(src, earlier.Bytes[:b.TypeRange.End.Byte]) }
	endsAlike := func(b *hclsyntax.Block) bool {
		at := b.TypeRange.Start.Byte
		return earlier.Bytes[at-1] == '\n' && bytes.HasSuffix(src, earlier.Bytes[at-1:])
	}
	first := sort.Search(len(blocks), func(i int) bool { return !startsAlike(blocks[i]) }) - 1
	if first < 0 || len(earlier.Body.Attributes) > 0 {
		return nil
	}
	start, end, rest := blocks[first].TypeRange.Start, len(src), blocks[first+1:]
	for len(rest) > 0 && (!endsAlike(rest[0]) || rest[0].TypeRange.Start.Byte+grown <= start.Byte) {
		rest = rest[1:]
	}
	if len(rest) > 0 {
		end = rest[0].TypeRange.Start.Byte + grown
	}
	middle, diagnostics := hclsyntax.ParseConfig(src[start.Byte:end], earlier.Path, start)
	if diagnostics.HasErrors() {
		return nil
	}
	body := middle.Body.(*hclsyntax.Body)
	body.Blocks, body.SrcRange.Start = slices.Concat(blocks[:first], body.Blocks), earlier.Body.SrcRange.Start
	if len(rest) > 0 {
		by := shift{grown, body.EndRange.End.Line - rest[0].TypeRange.Start.Line, map[*hclsyntax.AnonSymbolExpr]*hclsyntax.AnonSymbolExpr{}}
		body.Blocks = append(body.Blocks, each(rest, by.block)...)
		body.SrcRange.End, body.EndRange = by.pos(earlier.Body.SrcRange.End), by.span(earlier.Body.EndRange)
	}
	return body
}
