// Package decode reads JSON, YAML and base64 from text that may have holes in it. Everything that it returns knows
// the place in the heredoc, string or file where it was written.
package decode

import (
	"encoding/base64"
	"unicode/utf8"

	"github.com/ekscheck/ekscheck/internal/value"
)

// JSON decodes a JSON document. Known text that does not parse gives an Error, text with holes that does not parse
// gives an unknown, and null stays null.
func JSON(v value.Value) value.Value {
	if input, ok := v.Decoded("jsonencode"); ok {
		return input
	}
	if result, ok := withoutText("jsondecode", v); ok {
		return result
	}
	return parseJSON(v)
}

// YAML decodes the first YAML document in v, as Helm does. It fails in the same ways as JSON.
func YAML(v value.Value) value.Value {
	if documents := YAMLStream(v); len(documents) > 0 {
		return documents[0]
	}
	if v.Unset() {
		return v
	}
	return value.Value{}.At(v.Site().Derived())
}

// YAMLStream decodes the documents in v that are not empty. A stream that cannot be read gives one Error or unknown.
func YAMLStream(v value.Value) []value.Value {
	if v.Unset() {
		return nil
	}
	if input, ok := encodedInput(v); ok {
		return []value.Value{input}
	}
	if result, ok := withoutText("yamldecode", v); ok {
		return []value.Value{result}
	}
	documents := parseYAML(v)
	// The YAML library rejects some of JSON's escapes, which Terraform and Helm accept.
	if len(documents) == 1 && documents[0].Opaque() && v.Contains(`\`) == value.Yes {
		if document := parseJSON(v); !document.Opaque() {
			return []value.Value{document}
		}
	}
	return documents
}

// Base64 decodes base64 to text.
func Base64(v value.Value) value.Value {
	if input, ok := v.Decoded("base64encode"); ok {
		return input
	}
	if v.Unset() || v.Kind() == value.Error {
		return v
	}
	text, known := v.Text()
	if !known {
		shape := value.Shape{Type: value.StringType, NotNull: v.IsSet() == value.Yes}
		return derive(v, value.Computed("base64decode", v).WithShape(shape))
	}
	decoded, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return derive(v, value.Errorf("%v", err))
	}
	if !utf8.Valid(decoded) {
		return derive(v, value.Errorf("the decoded bytes are not UTF-8"))
	}
	return derive(v, value.NewString(string(decoded)))
}

// encodedInput returns what v was encoded from, if a YAML parser would read it back.
func encodedInput(v value.Value) (value.Value, bool) { return v.Decoded("jsonencode", "yamlencode") }

// withoutText returns the result of a decoder when v has no text to parse.
func withoutText(decoder string, v value.Value) (value.Value, bool) {
	switch {
	case v.Kind().Primitive():
		return value.Value{}, false
	case v.Unset() || v.Kind() == value.Error:
		return v, true
	case v.Opaque():
		return derive(v, value.Computed(decoder, v)), true
	}
	return derive(v, value.Errorf("a %s is not text", v.Kind())), true
}

// derive returns result as something taken from text.
func derive(text, result value.Value) value.Value {
	if result.Site() == nil {
		result = result.At(text.Site().Derived())
	}
	if text.Sensitive() {
		return result.MarkSensitive()
	}
	return result
}
