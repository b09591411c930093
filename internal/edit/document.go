package edit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// plainString matches a string literal that reads the same in HCL, JSON and YAML.
var plainString = regexp.MustCompile(`^"[^"\\$%]*"$`)

// inDocument reports whether v is written in a JSON or YAML document, rather than in code.
func inDocument(v value.Value) bool {
	origin := v.Origin()
	return origin != nil && origin.Expr == nil && origin.Block == nil && origin.Gap == nil
}

// extendDocument adds plain strings after the last element of a JSON list, or makes a list of a lone string.
func extendDocument(v value.Value, codes []string) Change {
	elements := v.Elements()
	if len(elements) == 0 || slices.ContainsFunc(codes, func(code string) bool { return !plainString.MatchString(code) }) {
		return Change{}
	}
	last := elements[len(elements)-1].Origin()
	if last == nil || !last.Verbatim {
		return Change{}
	}
	return changeAt(last, needs{}, func(f *file) bool {
		// Bare quotes around the element rule out a document that is itself inside quotes.
		start, end := last.Range.Start.Byte-1, last.Range.End.Byte+1
		if start < 1 || end > len(f.src) || f.src[start] != '"' || f.src[end-1] != '"' || f.src[start-1] == '\\' {
			return false
		}
		added := ", " + strings.Join(codes, ", ")
		if v.Kind() == value.List {
			return strings.HasPrefix(strings.TrimSpace(string(f.src[end:])), "]") && f.splice(end, end, added)
		}
		return f.splice(start, start, "[") && f.splice(end, end, added+"]")
	})
}
