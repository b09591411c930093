package value

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
)

// recent holds short strings by their hash. Keys and names repeat so much that most need not be built again.
var recent [4096]atomic.Pointer[content]

// NewString returns a known string.
func NewString(s string) Value {
	if len(s) > MaxText {
		return OverLimit("a string is too long")
	}
	hash := mix(uint64(Text), hashString(s))
	slot := &recent[hash%uint64(len(recent))]
	if c := slot.Load(); c != nil && c.text == s {
		return Value{content: c}
	}
	c := &content{kind: Text, text: s, size: int32(1 + len(s)/bytesPerNode), multiline: strings.Contains(s, "\n"), hash: hash}
	if len(s) < bytesPerNode {
		c.text = strings.Clone(s) // It may be a slice of a whole file.
		slot.Store(c)
	}
	return Value{content: c}
}

// Concat joins values as a template does. Unknown values become holes, and every part keeps its origin.
func Concat(values ...Value) Value {
	var parts []Value
	var groups []Group
	length, sensitive := 0, false
	for _, v := range values {
		if v.Unset() {
			return Errorf("a template holds a null")
		}
		text := v.Convert(StringType)
		if text.Kind() == Error {
			return text
		}
		first := len(parts)
		for _, part := range text.Parts() {
			if part.Kind() == Text {
				length += len(part.c().text)
			}
			parts = append(parts, part)
		}
		if length > MaxText || len(parts) > maxParts {
			return OverLimit("a string is too long")
		}
		groups = text.appendGroups(groups, first, len(parts))
		sensitive = sensitive || v.Sensitive()
	}
	joined := joinParts(parts)
	if sensitive || groups != nil {
		return joined.changed(func(c *content) { c.groups, c.sensitive = groups, sensitive })
	}
	return joined
}

func joinParts(parts []Value) Value {
	pieces := mergeParts(parts)
	switch {
	case len(parts) == 1 && parts[0].Known() && parts[0].site != nil:
		return Value{content: parts[0].changed(func(c *content) { c.items = parts }).content}
	case len(parts) == 1:
		return Value{content: parts[0].content}
	case len(pieces) == 0:
		return NewString("")
	case len(pieces) == 1 && pieces[0].Known():
		return pieces[0].changed(func(c *content) {
			c.items, c.refs, c.groups = parts, nil, nil
			c.size += int32(len(parts))
		})
	}
	c := &content{kind: Text, items: parts, hash: hashAll(uint64(Text), pieces)}
	// An attribute that was taken apart and put together again is still that attribute.
	if whole := pieces[len(pieces)-1].Shape().whole; whole != nil && whole.hash == c.hash {
		return Value{content: whole}
	}
	return measure(c, parts)
}

// mergeParts joins neighbouring known parts.
func mergeParts(parts []Value) []Value {
	var pieces []Value
	var run strings.Builder
	flush := func() {
		if run.Len() > 0 {
			pieces = append(pieces, NewString(run.String()))
			run.Reset()
		}
	}
	for _, part := range parts {
		if part.Known() {
			run.WriteString(part.c().text)
			continue
		}
		flush()
		pieces = append(pieces, part)
	}
	flush()
	return pieces
}

// Parts returns the known strings and the holes that text was put together from, each with its own origin.
// Any other value is its own only part, and the empty string has none.
func (v Value) Parts() []Value {
	c := v.c()
	if c.kind == Text && !c.partial && c.text == "" {
		return nil
	}
	if c.kind != Text || c.items == nil {
		return []Value{v}
	}
	parts := slices.Clone(c.items)
	for i, part := range parts {
		// The parts of a computed attribute stand where the attribute is read.
		if part.site == nil && c.refs != nil {
			part.site = v.site
		}
		parts[i] = v.child(part)
	}
	return parts
}

// Pieces is Parts with neighbouring known strings joined, and without origins.
func (v Value) Pieces() []Value {
	if v.Kind() == Text && v.Known() && v.c().text != "" {
		return []Value{v}
	}
	return mergeParts(v.Convert(StringType).Parts())
}

// Text returns the known string that v is or converts to. Messages print the Value itself, which hides secrets.
func (v Value) Text() (string, bool) {
	switch c := v.c(); c.kind {
	case Text:
		return c.text, !c.partial
	case Number:
		if i, accuracy := c.number.Int64(); accuracy == big.Exact && c.number.Signbit() == (i < 0) {
			return strconv.FormatInt(i, 10), true
		}
		return c.number.Text('f', -1), true
	case Bool:
		return strconv.FormatBool(c.truth), true
	}
	return "", false
}

// Prefix returns the known text before the first hole.
func (v Value) Prefix() string { return v.end(func([]Value) int { return 0 }) }

// Suffix returns the known text after the last hole.
func (v Value) Suffix() string { return v.end(func(pieces []Value) int { return len(pieces) - 1 }) }

func (v Value) end(pick func([]Value) int) string {
	if s, ok := v.Text(); ok || v.Kind() != Text {
		return s
	}
	pieces := v.Pieces()
	s, _ := pieces[pick(pieces)].Text()
	return s
}

// Outline returns text with mark in place of each hole, and an unknown as mark alone.
func (v Value) Outline(mark string) string {
	if s, ok := v.Text(); ok || v.Unset() {
		return s
	}
	var out strings.Builder
	for _, piece := range v.Pieces() {
		if s, ok := piece.Text(); ok {
			out.WriteString(s)
		} else {
			out.WriteString(mark)
		}
	}
	return out.String()
}

// Is says whether v is the string s. It is No for null.
func (v Value) Is(s string) Truth {
	if text, ok := v.Text(); ok {
		return TruthOf(text == s)
	}
	return Equal(v, NewString(s))
}

// HasPrefix says whether v is text that starts with prefix.
func (v Value) HasPrefix(prefix string) Truth {
	known := v.Prefix()
	return v.hasEnd(strings.HasPrefix(known, prefix), strings.HasPrefix(prefix, known))
}

// HasSuffix says whether v is text that ends with suffix.
func (v Value) HasSuffix(suffix string) Truth {
	known := v.Suffix()
	return v.hasEnd(strings.HasSuffix(known, suffix), strings.HasSuffix(suffix, known))
}

func (v Value) hasEnd(has, couldHave bool) Truth {
	switch {
	case v.Known() || !v.textual():
		return TruthOf(has && v.textual())
	case has:
		return Yes
	case couldHave:
		return Maybe
	}
	return No
}

// Contains says whether v is text that holds s.
func (v Value) Contains(s string) Truth {
	if !v.textual() {
		return No
	}
	answer := TruthOf(s == "")
	for _, piece := range v.Pieces() {
		if text, ok := piece.Text(); ok {
			answer = answer.Or(TruthOf(strings.Contains(text, s)))
		} else if strings.Trim(s, piece.Shape().Without) != "" {
			answer = answer.Or(Maybe)
		}
	}
	return answer
}

// textual reports whether v is or may be something that converts to a string.
func (v Value) textual() bool { return v.Kind().Primitive() || v.Opaque() }
