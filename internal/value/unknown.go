package value

import (
	"slices"
	"strings"
)

// Shape is what is certain about an unknown.
type Shape struct {
	// Type is nil when the type is unknown too.
	Type     *Type
	NotNull  bool
	NotEmpty bool
	// Without holds characters that the text does not contain.
	Without string

	overLimit bool
	// whole is the attribute of which this hole is the unknown part.
	whole *content
}

// Computed returns the unknown result of a pure operation. Two results are the Same when the operation and the
// inputs are.
func Computed(operation string, inputs ...Value) Value {
	c := &content{kind: Unknown, partial: true, size: 1, text: operation, items: inputs}
	c.hash = hashAll(hashString(operation), inputs)
	for _, input := range inputs {
		c.sensitive = c.sensitive || input.Sensitive()
		c.multiline = c.multiline || input.Multiline()
	}
	return Value{content: c}
}

// Fresh returns an unknown that is the Same as no other. It mentions whatever its inputs mention.
func Fresh(reason string, inputs ...Value) Value {
	v := Computed(reason, inputs...)
	v.content.hash = freshHash()
	return v
}

// Reason returns the operation or the cause behind an unknown or an error.
func (v Value) Reason() string {
	if !v.Opaque() {
		return ""
	}
	return v.c().text
}

// Inputs returns what an unknown was computed from.
func (v Value) Inputs() []Value {
	if v.Kind() != Unknown {
		return nil
	}
	return v.c().items
}

// Shape returns what is certain about an unknown.
func (v Value) Shape() Shape {
	if shape := v.c().shape; shape != nil {
		return *shape
	}
	return Shape{}
}

// WithShape returns the same unknown with another shape.
func (v Value) WithShape(shape Shape) Value {
	oneLine := strings.Contains(shape.Without, "\n") || shape.Type != nil && shape.Type.Kind < Text
	return v.changed(func(c *content) { c.shape, c.multiline = &shape, c.multiline && !oneLine })
}

// Type returns the kind that v has or, for an unknown, is declared to have. It is Unknown when nothing says.
func (v Value) Type() Kind {
	if t := v.Shape().Type; v.Kind() == Unknown && t != nil {
		return t.Kind
	}
	return min(v.Kind(), Unknown)
}

// Multiline reports whether v holds a line break or was computed from text that does.
func (v Value) Multiline() bool { return v.c().multiline }

// MarkMultiline returns an unknown as one that is expected to hold line breaks.
func (v Value) MarkMultiline() Value { return v.changed(func(c *content) { c.multiline = true }) }

// Encoded returns result, the output of an encoder such as "jsonencode", remembering the input. Decoding it then
// gives the input back with its origins, also when the result is unknown.
func Encoded(encoder string, input, result Value) Value {
	return result.changed(func(c *content) {
		c.refs = &refChain{encoder: encoder, input: input, next: c.refs}
		c.sensitive = c.sensitive || input.Sensitive() || result.Known() && input.HoldsSensitive()
	})
}

// Decoded returns the input of v when v is the output of one of the encoders.
func (v Value) Decoded(encoders ...string) (Value, bool) {
	for link := v.c().refs; link != nil; link = link.next {
		if link.encoder != "" {
			return v.child(link.input), slices.Contains(encoders, link.encoder)
		}
	}
	return Value{}, false
}
