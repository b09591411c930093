package helm

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// At is Get for a name with dots.
func (v Values) At(name string) value.Value { return v.Get(Path(name)...) }

// On says whether a template takes the value at a name as true, given the chart's default.
// To a template any text is true, "false" too.
func (v Values) On(name string, byDefault bool) value.Truth {
	switch found := v.At(name); {
	case found.Unset() && !found.Written():
		return value.TruthOf(byDefault)
	case found.Kind() == value.Bool:
		return found.Truth()
	case found.Kind() == value.Text && found.Known() && !found.Sensitive():
		return found.IsEmpty().Not()
	}
	return value.Maybe
}

// Mentions reports whether a key or a text among the values holds one of the words.
func (v Values) Mentions(words ...string) bool {
	return v.Holds(func(text value.Value) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text.Outline("?"), word) })
	})
}

// Holds reports whether a key or a text among the values passes a test.
func (v Values) Holds(test func(text value.Value) bool) bool {
	var holds func(tree value.Value) bool
	holds = func(tree value.Value) bool {
		if tree.Kind().Primitive() || tree.Opaque() {
			return tree.Kind() == value.Text && test(tree)
		}
		return slices.ContainsFunc(tree.Entries(), func(e value.Entry) bool { return holds(e.Key) || holds(e.Value) })
	}
	return slices.ContainsFunc(v.Layers(), holds)
}
