package decode

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

const (
	byteOrderMark = "\ufeff"
	// tokenDigits is wide enough to number every part of any text.
	tokenDigits = 5
	// maxNodes bounds the time and memory that one text may take.
	maxNodes = 100_000
)

// document is text being decoded, with a token in place of each hole. It builds the values that both formats share.
type document struct {
	*layout
	decoder string
	// prefix starts every token. It comes from a hash that is seeded at random, so no input can spell it.
	prefix string
	nodes  int
	// latest is the last site that was made here. Unlike that of an interpolated value, it may still be changed.
	latest *value.Site
	// failure, once it is set, is the result for the whole text.
	failure value.Value
}

func newDocument(decoder string, text value.Value) *document {
	return &document{decoder: decoder, prefix: fmt.Sprintf("h%016x", text.Identity())}
}

func (d *document) token(index int) string {
	return fmt.Sprintf("%s%0*d", d.prefix, tokenDigits, index)
}

func (d *document) failed() bool { return !d.failure.Unset() }

// fail gives up on text that is not valid. With other text in its holes, it might have been.
func (d *document) fail(reason string) {
	switch {
	case d.failed():
	case d.text.Known():
		d.failure = derive(d.text, value.Errorf("%s", reason))
	default:
		d.failure = derive(d.text, value.Computed(d.decoder, d.text))
	}
}

// spend counts nodes, and gives up when there are too many.
func (d *document) spend(nodes int) {
	if d.nodes += nodes; d.nodes > maxNodes && !d.failed() {
		d.failure = derive(d.text, value.OverLimit("a document is too large"))
	}
}

// place gives a new value the site of the bytes from start to end.
func (d *document) place(v value.Value, start, end int) value.Value {
	d.spend(1)
	if _, exceeded := v.Exceeded(); exceeded && !d.failed() {
		d.failure = derive(d.text, v)
	}
	d.latest = d.locate(start, end)
	return v.At(d.latest)
}

// interpolation returns the value that fills exactly the bytes from start to end, if there is one.
func (d *document) interpolation(start, end int) (value.Value, bool) {
	if group, ok := d.groups[[2]int{start, end}]; ok {
		return group, true
	}
	spans := d.spansOf(start, end)
	if len(spans) != 1 || spans[0].start != start || spans[0].end != end || !spans[0].interpolated() {
		return value.Value{}, false
	}
	return spans[0].part, true
}

// collection places a list or map. One that is the output of an encoder is that encoder's input.
func (d *document) collection(v value.Value, start, end int) value.Value {
	if part, ok := d.interpolation(start, end); ok {
		if input, ok := encodedInput(part); ok {
			return input
		}
	}
	return d.notVerbatim(d.place(v, start, end))
}

// scalar places a known scalar. One that is an interpolated value keeps that value's site and references.
func (d *document) scalar(v value.Value, start, end int) value.Value {
	part, ok := d.interpolation(start, end)
	if !ok {
		return d.place(v, start, end)
	}
	if value.Same(part, v) {
		return part
	}
	for _, ref := range slices.Backward(part.Refs()) {
		v = v.As(ref)
	}
	return derive(part, v.At(part.Site()))
}

// str returns a string that was decoded from the bytes from start to end, with holes in place of its tokens.
func (d *document) str(decoded string, start, end int) value.Value {
	if d.text.Known() || !strings.Contains(decoded, d.prefix) {
		v := d.scalar(value.NewString(decoded), start, end)
		if d.source[start:end] != decoded {
			return d.notVerbatim(v)
		}
		return v
	}
	if part, ok := d.interpolation(start, end); ok && len(decoded) == end-start {
		return part
	}
	if d.source[start:end] == decoded {
		return d.place(value.Concat(d.slice(start, end)...), start, end)
	}
	return d.notVerbatim(d.place(value.Concat(d.untokenize(decoded, start, end)...), start, end))
}

// notVerbatim is for a value that is not simply the text at its site.
func (d *document) notVerbatim(v value.Value) value.Value {
	if site := v.Site(); site != nil && site == d.latest {
		site.Verbatim = false
	}
	return v
}

// untokenize puts the holes back into a string that was decoded from the bytes from start to end. The text between
// them keeps its place, so that a document inside a block scalar can be pointed at and edited.
func (d *document) untokenize(decoded string, start, end int) []value.Value {
	pieces := strings.Split(decoded, d.prefix)
	var parts []value.Value
	text := pieces[0]
	for _, piece := range pieces[1:] {
		index, _ := strconv.Atoi(piece[:tokenDigits])
		hole := d.spans[index]
		// A reference with a known start, such as an ARN, stays one value.
		from := d.spans[max(index-1, 0)].start
		if whole, ok := d.groups[[2]int{from, hole.end}]; ok && from >= start && strings.HasSuffix(text, d.source[from:hole.start]) {
			text, hole = text[:len(text)-(hole.start-from)], span{start: from, end: hole.end, part: whole}
		}
		parts = append(parts, d.stretch(text, start, hole.start), hole.part)
		text, start = piece[tokenDigits:], hole.end
	}
	return append(parts, d.stretch(text, start, end))
}

func (d *document) stretch(text string, start, end int) value.Value {
	if start >= end {
		return value.NewString(text)
	}
	return d.notVerbatim(d.place(value.NewString(text), start, end))
}

// bare returns the value of a hole that stands without quotes, where its text may be read as any type.
func bare(hole value.Value) value.Value {
	if input, ok := encodedInput(hole); ok {
		return input
	}
	shape := hole.Shape()
	if hole.Type() == value.Text {
		shape.Type, shape.NotNull = nil, shape.NotNull && shape.NotEmpty
	}
	return hole.WithShape(shape)
}

// mayBeSeveral reports whether the bytes from start to end are a hole that could hold commas, and so any number of a
// list's elements.
func (d *document) mayBeSeveral(start, end int) bool {
	hole, ok := d.interpolation(start, end)
	_, encoded := encodedInput(hole)
	return ok && !encoded && hole.Opaque() && hole.Type() == value.Text && hole.Shape().Without == ""
}

// list builds a list, whose length is unknown if open.
func (d *document) list(elements []value.Value, open bool) value.Value {
	list := value.NewList(elements...)
	if open {
		return list.LoosenAs(value.Computed(d.decoder, list))
	}
	return list
}

// entry returns an entry of a map, whose value knows where its key is.
func (d *document) entry(key, v value.Value, keyStart, keyEnd int) value.Entry {
	site, keySite := v.Site(), d.locate(keyStart, keyEnd)
	if site != nil && site == d.latest && keySite != nil && keySite.Range != site.Range {
		site.Key = &keySite.Range
	}
	return value.Entry{Key: key, Value: v}
}
