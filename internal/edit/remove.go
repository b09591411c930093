package edit

import (
	"bytes"

	"github.com/ekscheck/ekscheck/internal/value"
)

// Remove deletes the argument, entry, element or block that v was last read from, with its lines. Of the value of
// nested blocks it deletes them all. What a dynamic block generates cannot be removed.
func Remove(v value.Value) Change {
	site := v.Site()
	if site != nil && site.Block != nil && v.Kind() == value.List {
		var blocks []Change
		for _, block := range v.Elements() {
			blocks = append(blocks, Remove(block))
		}
		return All(blocks...)
	}
	return changeAt(site, snippet{}, func(f *file) bool {
		_, m := f.memberAt(site)
		if m == nil || m.block != nil && m.block.Type == "content" {
			return false
		}
		m.removed = true
		return true
	})
}

// removeLines deletes the removed members of a container whose members have lines of their own.
func (f *file) removeLines(c *container) {
	var cuts []span
	for _, m := range c.members {
		if !m.removed {
			continue
		}
		end, _ := f.commaAfter(m.end)
		cut := span{m.start, end + leadingSpace(f.src[end:])}
		if last := len(cuts) - 1; last >= 0 && blank(f.src[cuts[last].end:cut.start]) && f.startsLine(cuts[last].start) {
			cuts[last].end = cut.end
		} else {
			cuts = append(cuts, cut)
		}
	}
	done := 0
	for _, cut := range cuts {
		cut = f.widened(c, cut)
		cut.start = max(cut.start, done)
		done = max(cut.end, done)
		f.splice(cut.start, done, "")
	}
}

// widened returns a cut with the space, or the lines and the comment, that it would leave behind.
func (f *file) widened(c *container, cut span) span {
	next := f.nextLine(cut.end)
	for _, m := range c.members {
		if m.start >= cut.end && m.start < next {
			return cut
		}
	}
	if !f.startsLine(cut.start) {
		if blank(f.src[cut.end:next]) {
			cut.start = len(bytes.TrimRight(f.src[:cut.start], " \t"))
		}
		return cut
	}
	cut = span{f.lineStart(cut.start), next}
	above := span{cut.start, cut.start}
	if bytes.HasSuffix(f.src[:cut.start], []byte("\n")) {
		above.start = f.lineStart(cut.start - 1)
	}
	blankAbove := above.start < above.end && blank(f.src[above.start:above.end])
	below := f.nextLine(cut.end)
	blankBelow := cut.end < below && blank(f.src[cut.end:below])
	first := blank(bytes.TrimPrefix(f.src[c.inside.start:cut.start], []byte(byteOrderMark)))
	switch {
	case blankAbove && (blankBelow || blank(f.src[cut.end:c.inside.end])):
		cut.start = above.start
	case first && blankBelow:
		cut.end = below
	}
	if cut.end == len(f.src) && !bytes.HasSuffix(f.src, []byte("\n")) {
		cut.start = len(bytes.TrimRight(f.src[:cut.start], "\r\n"))
	}
	return cut
}
