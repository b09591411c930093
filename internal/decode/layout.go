package decode

import (
	"regexp"
	"sort"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/ekscheck/ekscheck/internal/value"
)

// Hole is the byte that stands for a hole in the offsets of Splice, which count in text.Outline(Hole).
const Hole = "\x00"

// Replacement puts a value in place of the bytes from Start to End.
type Replacement struct {
	Start, End int
	With       value.Value
}

// Splice applies replacements, which are in order and do not overlap. What is left of text keeps its origins.
func Splice(text value.Value, replacements []Replacement) value.Value {
	l := outlined(text)
	var parts []value.Value
	offset := 0
	for _, r := range replacements {
		parts = append(append(parts, l.slice(offset, r.Start)...), r.With)
		offset = r.End
	}
	return value.Concat(append(parts, l.slice(offset, len(l.source))...)...)
}

// Split returns the text between the matches of a separator, which keeps its origins.
func Split(text value.Value, separator *regexp.Regexp) []value.Value {
	l := outlined(text)
	var pieces []value.Value
	start := 0
	for _, match := range append(separator.FindAllStringIndex(l.source, -1), []int{len(l.source), len(l.source)}) {
		if start < match[0] {
			pieces = append(pieces, derive(text, value.Concat(l.slice(start, match[0])...)))
		}
		start = match[1]
	}
	return pieces
}

// layout is text written out with a mark for each hole, and where each of its parts came from.
type layout struct {
	text   value.Value
	source string
	spans  []span
	// groups holds the interpolated values that fill several spans, by their start and end.
	groups map[[2]int]value.Value
	inputs []*value.Site
}

type span struct {
	start, end int
	part       value.Value
	// group is the site of the outermost group that the span is in.
	group     *value.Site
	aligned   bool
	alignment *alignment
}

func outlined(text value.Value) *layout {
	return newLayout(text, func(_ int, _ string) string { return Hole })
}

// newLayout writes out text. mark is given the index of a hole's span and all that comes before it.
func newLayout(text value.Value, mark func(index int, before string) string) *layout {
	parts := text.Convert(value.StringType).Parts()
	l := &layout{text: text, spans: make([]span, len(parts))}
	if text.Site() != nil {
		l.inputs = []*value.Site{text.Site()}
	}
	var out strings.Builder
	for i, part := range parts {
		written, known := part.Text()
		if !known {
			written = mark(i, out.String())
		}
		l.spans[i] = span{start: out.Len(), end: out.Len() + len(written), part: part}
		out.WriteString(written)
	}
	l.source = out.String()
	l.addGroups()
	return l
}

func (l *layout) addGroups() {
	l.groups = map[[2]int]value.Value{}
	for _, group := range l.text.Groups() {
		l.groups[[2]int{l.spans[group.Start].start, l.spans[group.End-1].end}] = group.Value
		for i := group.Start; i < group.End && l.spans[i].group == nil; i++ {
			l.spans[i].group = group.Value.Site()
		}
	}
}

// spansOf returns the spans that overlap the bytes from start to end. An empty range lies in one span.
func (l *layout) spansOf(start, end int) []span {
	if len(l.spans) == 0 {
		return nil
	}
	spanAt := func(offset int) int {
		return sort.Search(len(l.spans)-1, func(i int) bool { return l.spans[i].end > offset })
	}
	return l.spans[spanAt(start) : spanAt(max(start, end-1))+1]
}

// slice returns the parts between two offsets.
func (l *layout) slice(start, end int) []value.Value {
	if start >= end {
		return nil
	}
	var parts []value.Value
	for _, s := range l.spansOf(start, end) {
		from, to := max(start, s.start), min(end, s.end)
		if from == s.start && to == s.end || !s.part.Known() {
			parts = append(parts, s.part)
		} else {
			parts = append(parts, derive(s.part, value.NewString(l.source[from:to]).At(l.locate(from, to))))
		}
	}
	return parts
}

func (l *layout) locate(start, end int) *value.Site {
	spans := l.spansOf(start, end)
	if len(spans) == 0 || spans[0].part.Site() == nil {
		return l.text.Site().Derived()
	}
	first, last := &spans[0], &spans[len(spans)-1]
	if first == last && first.align() != nil {
		at, verbatim := first.alignment.locate(start-first.start, end-first.start)
		return &value.Site{Range: at, Home: first.part.Origin().Home, Verbatim: verbatim, Inputs: l.inputs}
	}
	apart := first.group != last.group
	at, home := first.inTemplate(start, end, apart)
	if to, _ := last.inTemplate(start, end, apart); to.Filename == at.Filename && to.Start.Byte >= at.End.Byte {
		at.End = to.End
	}
	return &value.Site{Range: at, Home: home, Inputs: l.inputs}
}

// align returns how the span's text lies in the code, or nil when it was computed.
func (s *span) align() *alignment {
	if !s.aligned {
		s.aligned, s.alignment = true, newAlignment(s.part)
	}
	return s.alignment
}

// interpolated reports whether the span's value was written somewhere other than in the text.
func (s *span) interpolated() bool {
	site := s.part.Site()
	return !s.part.Known() || site != nil && (site.From != nil || site.Key != nil || s.align() == nil)
}

// inTemplate returns the code for the span's share of the bytes from start to end, without following references.
// If those bytes reach beyond the span's group, that is where the group is interpolated.
func (s *span) inTemplate(start, end int, beyondGroup bool) (hcl.Range, *value.Home) {
	site := s.part.Site()
	switch {
	case beyondGroup && s.group != nil:
		return withBraces(s.group), s.group.Home
	case site == nil:
		return hcl.Range{}, nil
	case s.interpolated():
		return withBraces(site), site.Home
	}
	at, _ := s.alignment.locate(start-s.start, end-s.start)
	return at, site.Home
}

// withBraces returns the range of an expression with the ${ and } that stand right around it.
func withBraces(site *value.Site) hcl.Range {
	at := site.Range
	wider := at
	wider.Start.Byte, wider.Start.Column = at.Start.Byte-2, at.Start.Column-2
	wider.End.Byte, wider.End.Column = at.End.Byte+1, at.End.Column+1
	code := (&value.Site{Range: wider, Home: site.Home}).Source()
	if wider.Start.Byte >= 0 && strings.HasPrefix(code, "${") && strings.HasSuffix(code, "}") {
		return wider
	}
	return at
}
