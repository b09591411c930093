package edit

import (
	"bytes"
	"slices"
	"strings"
)

// rearrange makes the removals from a container and the additions to it.
func (f *file) rearrange(c *container) bool {
	if len(c.added.children) == 0 && !slices.ContainsFunc(c.members, func(m *member) bool { return m.removed }) {
		return true
	}
	if slices.ContainsFunc(c.added.children, func(a *addition) bool { return a.key != "" && c.has(a.key) }) {
		return false
	}
	if c != f.top && (!f.startsLine(c.inside.end) || f.empties(c)) {
		return f.relay(c)
	}
	f.removeLines(c)
	if c.kind == bodyKind {
		f.addToBody(c)
	} else if len(c.added.children) > 0 {
		f.addToCollection(c)
	}
	return true
}

// empties reports whether nothing will be left between the brackets, not even a comment.
func (f *file) empties(c *container) bool {
	return len(c.kept()) == 0 && len(c.added.children) == 0 && !f.commented(c, c.inside)
}

// commented reports whether there is a comment between the members in a part of a container.
func (f *file) commented(c *container, part span) bool {
	for _, m := range c.members {
		if m.start >= part.start && m.end <= part.end {
			if bytes.ContainsAny(f.src[part.start:m.start], "#/") {
				return true
			}
			part.start = m.end
		}
	}
	return bytes.ContainsAny(f.src[part.start:part.end], "#/")
}

// relay rearranges a container whose closing bracket has no line of its own, by rewriting what separates its members.
func (f *file) relay(c *container) bool {
	kept, outer := c.kept(), f.indentAt(c.inside.start)
	inner := outer + f.indentStep(c)
	var added []string
	for _, a := range c.added.children {
		added = append(added, indented(tidy(a.text()), inner))
	}
	expand := len(added) > 0 && (c.kind == bodyKind || c.kind == objectKind && len(kept) == 0 || strings.Contains(strings.Join(added, ""), "\n"))
	open, separator, shut := separators(c.kind, expand, inner, outer)
	if len(kept)+len(added) == 0 {
		return !f.commented(c, c.inside) && f.splice(c.inside.start, c.inside.end, "")
	}
	next, before := c.inside.start, open
	for _, m := range kept {
		gap := span{next, m.start}
		if (expand || c.removesIn(gap)) && !f.rewriteGap(c, gap, before) {
			return false
		}
		next, before = m.end, separator
	}
	gap, tail := span{next, c.inside.end}, ""
	for i, text := range added {
		if c.added.children[i].isBlock() && (i > 0 || len(kept) > 0) {
			before = "\n" + separator
		}
		tail, before = tail+before+text, separator
	}
	if expand || len(kept) == 0 || c.removesIn(gap) {
		return f.rewriteGap(c, gap, tail+shut)
	}
	return f.splice(next, next, tail)
}

// separators returns what comes before the first member, between two, and after the last.
func separators(k kind, expanded bool, inner, outer string) (open, separator, shut string) {
	switch {
	case expanded && k == listKind:
		return "\n" + inner, ",\n" + inner, ",\n" + outer
	case expanded:
		return "\n" + inner, "\n" + inner, "\n" + outer
	case k == listKind:
		return "", ", ", ""
	}
	return " ", ", ", " "
}

func (f *file) rewriteGap(c *container, gap span, text string) bool {
	return !f.commented(c, gap) && f.splice(gap.start, gap.end, text)
}

func (c *container) removesIn(gap span) bool {
	return slices.ContainsFunc(c.members, func(m *member) bool { return m.start >= gap.start && m.end <= gap.end })
}

// indentStep returns one level of indentation.
func (f *file) indentStep(c *container) string {
	if strings.HasPrefix(f.indentAt(c.inside.start), "\t") {
		return "\t"
	}
	return "  "
}

// memberIndent returns the indentation of the members of a container.
func (f *file) memberIndent(c *container) string {
	for _, m := range slices.Backward(c.members) {
		if f.startsLine(m.start) {
			return f.indentAt(m.start)
		}
	}
	return f.indentAt(c.inside.end) + f.indentStep(c)
}

// lineAfter returns the start of the line after the last of some members, or after the opening bracket.
func (f *file) lineAfter(c *container, members []*member) int {
	if len(members) == 0 {
		return f.nextLine(c.inside.start)
	}
	end, _ := f.commaAfter(members[len(members)-1].end)
	return f.nextLine(end)
}

// lines returns code as whole lines of a container.
func (f *file) lines(c *container, code string) string {
	indent := f.memberIndent(c)
	return indent + indented(tidy(code), indent) + "\n"
}

// addToCollection adds entries or elements at the end, with commas where the last one has them.
func (f *file) addToCollection(c *container) {
	kept, comma := c.kept(), ""
	if c.kind == listKind {
		comma = ","
	}
	at := f.lineAfter(c, kept)
	if len(kept) > 0 {
		end := kept[len(kept)-1].end
		switch _, has := f.commaAfter(end); {
		case has:
			comma = ","
		case c.kind == listKind && f.endsHeredoc(end):
			f.splice(at, at, f.lines(c, ","))
		case c.kind == listKind:
			f.splice(end, end, ",")
		}
	}
	texts := make([]string, len(c.added.children))
	for i, a := range c.added.children {
		texts[i] = a.text() + comma
	}
	f.splice(at, at, f.lines(c, strings.Join(texts, "\n")))
}

// addToBody adds arguments after those that lead the block, or at its end if none does, then blocks, and keeps
// lifecycle and depends_on last.
func (f *file) addToBody(c *container) {
	kept := c.kept()
	ordinary := len(kept)
	for ordinary > 0 && comesLast(kept[ordinary-1].key) {
		ordinary--
	}
	leading := slices.IndexFunc(kept[:ordinary], func(m *member) bool { return m.block != nil })
	if leading <= 0 {
		leading = ordinary
	}
	var arguments, blocks, last []*addition
	for _, a := range c.added.children {
		switch {
		case comesLast(a.key):
			last = append(last, a)
		case a.isBlock():
			blocks = append(blocks, a)
		default:
			arguments = append(arguments, a)
		}
	}
	after := map[int][]*addition{leading: arguments}
	after[ordinary] = append(after[ordinary], blocks...)
	after[len(kept)] = append(after[len(kept)], last...)
	for n, additions := range after {
		if len(additions) > 0 {
			f.insertAfter(c, kept[:n], additions)
		}
	}
}

func comesLast(key string) bool { return key == "lifecycle" || key == "depends_on" }

// insertAfter writes additions after some members of a body. A blank line sets off whatever is not a plain line.
func (f *file) insertAfter(c *container, before []*member, additions []*addition) {
	var text strings.Builder
	plain := len(before) == 0
	if !plain {
		m := before[len(before)-1]
		plain = m.block == nil && !bytes.Contains(f.src[m.start:m.end], []byte("\n"))
	}
	for i, a := range additions {
		followsPlain := plain
		plain = !a.isBlock() && !comesLast(a.key) && !strings.Contains(a.text(), "\n")
		if (i > 0 || len(before) > 0) && (!plain || !followsPlain) {
			text.WriteString("\n")
		}
		text.WriteString(a.text() + "\n")
	}
	code, at := text.String(), f.lineAfter(c, before)
	lines := f.lines(c, code)
	if strings.HasPrefix(code, "\n") {
		lines = "\n" + lines
	}
	if len(before) == 0 && len(c.kept()) > 0 && !blank(f.src[at:f.nextLine(at)]) {
		lines += "\n"
	}
	f.splice(at, at, lines)
}
