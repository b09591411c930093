package edit

import (
	"bytes"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// span is a range of bytes.
type span struct{ start, end int }

func spanOf(r hcl.Range) span { return span{r.Start.Byte, r.End.Byte} }

func (s span) holds(other span) bool { return s.start <= other.start && other.end <= s.end }

// paragraphs returns the lines around some sorted edits that are laid out alike with or without the rest of
// their top-level block: whole members, up to a blank line or a brace. The block is nil if the edits reach beyond it.
func (f *file) paragraphs(edits []Edit) (span, *hclsyntax.Block) {
	touched := span{edits[0].Start, edits[len(edits)-1].End}
	block := f.topBlock(touched.start)
	if block == nil || !f.startsLine(block.CloseBraceRange.Start.Byte) {
		return span{}, nil
	}
	first, plain := f.plainLineEnd(block.OpenBraceRange.End.Byte)
	part := span{first, f.lineStart(block.CloseBraceRange.Start.Byte)}
	if !plain || !part.holds(touched) {
		return span{}, nil
	}
	for _, m := range bodyMembers(block.Body) {
		start, plain := f.plainLineEnd(m.end)
		end, _ := f.plainLineEnd(start)
		switch {
		case !plain || !blank(f.src[start:end]):
		case end <= touched.start:
			part.start = end
		case start >= touched.end:
			return span{part.start, end}, block
		}
	}
	return part, block
}

// plainLineEnd returns where the line after an offset starts, and false if a comment may run on into it.
func (f *file) plainLineEnd(offset int) (int, bool) {
	rest, _, ended := bytes.Cut(f.src[offset:], []byte("\n"))
	return min(offset+len(rest)+1, len(f.src)), ended && !bytes.Contains(rest, []byte("/*"))
}

// stretch returns the part of the file around an offset that can be read alone: from one top-level block to the next.
func (f *file) stretch(offset int) span {
	part := span{0, len(f.src)}
	if f.body != nil {
		for _, block := range f.body.Blocks {
			start := block.TypeRange.Start.Byte
			if start > offset {
				part.end = start
				break
			}
			part.start = start
		}
	}
	return part
}

// topBlock returns the top-level block around an offset, or nil.
func (f *file) topBlock(offset int) *hclsyntax.Block {
	if f.body != nil {
		for _, block := range f.body.Blocks {
			if block.Range().ContainsOffset(offset) {
				return block
			}
		}
	}
	return nil
}
