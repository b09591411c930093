package model

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// TypeHoldsKey reports whether an object's entry may pass through a variable whose type names its key, on its way to a
// module call. That variable would drop another key and refuse another shape.
func (m *Model) TypeHoldsKey(call *eval.Object, v value.Value, key string) bool {
	if inBlock(v.Site(), call) {
		return false
	}
	return slices.ContainsFunc(m.Config.Modules(), func(module *eval.Module) bool { return typesMention(module, key) })
}

func typesMention(m *eval.Module, key string) bool {
	separates := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for _, variable := range m.Code.Variables {
		if declared := variable.Body.Attributes["type"]; declared != nil {
			if slices.Contains(strings.FieldsFunc(m.Site(declared.Expr).Source(), separates), key) {
				return true
			}
		}
	}
	return false
}
