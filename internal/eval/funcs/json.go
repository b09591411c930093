package funcs

import (
	"encoding/json"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

func jsonencode(c call) value.Value {
	var w jsonWriter
	input := withoutSets(c.args[0])
	if w.write(input); w.size > value.MaxText {
		return c.tooLarge()
	}
	w.flush()
	result := value.Concat(w.parts...)
	if input.HoldsSensitive() {
		result = result.MarkSensitive()
	}
	return value.Encoded(c.name, input, result)
}

// jsonWriter writes JSON as text with holes.
type jsonWriter struct {
	parts []value.Value
	run   strings.Builder
	size  int
}

func (w *jsonWriter) literal(s string) {
	w.run.WriteString(s)
	w.size += len(s)
}

func (w *jsonWriter) flush() {
	w.parts = append(w.parts, value.NewString(w.run.String()))
	w.run.Reset()
}

func (w *jsonWriter) hole(v value.Value) {
	w.flush()
	w.parts = append(w.parts, v)
}

func (w *jsonWriter) write(v value.Value) {
	switch {
	case w.size > value.MaxText:
	case v.Unset():
		w.literal("null")
	case v.Kind() == value.Text:
		w.quoted(v)
	case v.Kind().Primitive():
		w.literal(v.Prefix())
	case ordered(v) && (v.Known() || v.Size() > 1):
		w.collection(v)
	default:
		shape := value.Shape{Type: text, NotNull: true, NotEmpty: true}
		w.hole(value.Encoded("jsonencode", v, value.Computed("jsonencode", v).WithShape(shape)).At(v.Site()))
	}
}

func (w *jsonWriter) quoted(v value.Value) {
	w.literal(`"`)
	for _, piece := range v.Pieces() {
		if s, known := piece.Text(); known {
			escaped, _ := json.Marshal(s) // Every string can be encoded.
			w.literal(string(escaped[1 : len(escaped)-1]))
		} else {
			w.hole(piece)
		}
	}
	w.literal(`"`)
}

func (w *jsonWriter) collection(v value.Value) {
	opening, closing := "[", "]"
	if v.Kind() == value.Map {
		opening, closing = "{", "}"
	}
	w.literal(opening)
	names := v.Keys()
	for i, element := range v.Elements() {
		if i > 0 {
			w.literal(",")
		}
		if len(names) > 0 {
			w.quoted(names[i])
			w.literal(":")
		}
		w.write(element)
	}
	w.literal(closing)
}
