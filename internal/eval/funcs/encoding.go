package funcs

import (
	"encoding/base64"
	"hash"
	"slices"

	ctyyaml "github.com/zclconf/go-cty-yaml"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/value"
)

// unknownWord is the unknown result of a hash or of base64, which has no white space or punctuation.
func (c call) unknownWord(notEmpty bool) value.Value {
	return c.unknown().WithShape(value.Shape{Type: text, NotNull: true, NotEmpty: notEmpty, Without: " \t\r\n:,\""})
}

func digest(newHash func() hash.Hash, encode func([]byte) string) func(call) value.Value {
	return func(c call) value.Value {
		if !c.known() {
			return c.unknownWord(true)
		}
		h := newHash()
		h.Write([]byte(c.text(0)))
		return value.NewString(encode(h.Sum(nil)))
	}
}

func base64encode(c call) value.Value {
	result := c.unknownWord(c.args[0].IsEmpty() == value.No)
	if c.known() {
		result = value.NewString(base64.StdEncoding.EncodeToString([]byte(c.text(0))))
	}
	return value.Encoded("base64encode", c.args[0], result)
}

// base64gzip is always unknown: the bytes depend on the version of Go that Terraform was built with.
func base64gzip(c call) value.Value { return value.Encoded(c.name, c.args[0], c.unknownWord(true)) }

func base64decode(c call) value.Value { return decode.Base64(c.args[0]) }

// affordsDecoding charges for parsing the argument, which takes a node, a site and a value for each of its separators.
func (c call) affordsDecoding() bool {
	const overhead = 20
	return c.env.Spend(overhead + 3*decode.Separators(c.args[0].Outline(decode.Hole)))
}

func jsondecode(c call) value.Value {
	if !c.affordsDecoding() {
		return c.tooLarge()
	}
	return decode.JSON(c.args[0])
}

func yamldecode(c call) value.Value {
	if !c.affordsDecoding() {
		return c.tooLarge()
	}
	switch documents := decode.YAMLStream(c.args[0]); {
	case len(documents) == 1:
		return documents[0]
	case len(documents) > 1:
		return c.invalid()
	}
	return c.unknown() // Null after a "---", and an error without one.
}

func yamlencode(c call) value.Value {
	// The encoder indents, so its output grows with the square of the depth.
	if c.known() && c.size() > maxLibraryNodes/5 {
		return value.Encoded(c.name, withoutSets(c.args[0]), c.unknown().MarkMultiline())
	}
	result := library(ctyyaml.YAMLEncodeFunc)(c)
	if result.Kind() == value.Error {
		return result
	}
	return value.Encoded(c.name, withoutSets(c.args[0]), result.MarkMultiline())
}

// withoutSets returns v as it is read back from JSON or YAML, where a set is a list.
func withoutSets(v value.Value) value.Value {
	if !holdsSet(v) {
		return v
	}
	entries := v.Entries()
	elements := make([]value.Value, len(entries))
	for i := range entries {
		entries[i].Value = withoutSets(entries[i].Value)
		elements[i] = entries[i].Value
	}
	switch {
	case v.Kind() == value.Map:
		return value.NewMap(entries...).At(v.Site())
	case v.Loose():
		return value.NewList(elements...).LoosenAs(value.Computed("tolist", v)).At(v.Site())
	}
	return value.NewList(elements...).At(v.Site())
}

func holdsSet(v value.Value) bool {
	// A map that is computed on demand has a size of one, and is left as it is.
	nested := (v.Kind() == value.List || v.Kind() == value.Map) && v.Size() > 1
	return v.Kind() == value.Set || nested && slices.ContainsFunc(v.Elements(), holdsSet)
}
