package network

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/value"
)

// maxTraced is the most values that are followed back from one argument.
const maxTraced = 2000

// trace returns the things whose ids v holds, which find recognises by their attributes. The length and the members
// of a list are often unknown while its source is certain, so each pick is a set of candidates of which v holds at
// least one. The second result is false when v may hold other ids too.
func trace[T any](v value.Value, find func(value.Ref) []T) (picks [][]T, complete bool) {
	t := tracer[T]{find: find, budget: maxTraced}
	return t.follow(v)
}

type tracer[T any] struct {
	find   func(value.Ref) []T
	budget int
}

func (t *tracer[T]) follow(v value.Value) ([][]T, bool) {
	if t.budget--; t.budget < 0 {
		return nil, false
	}
	switch v.Kind() {
	case value.Null:
		return nil, true
	case value.List, value.Set, value.Map:
		return t.allOf(v.Elements())
	}
	for _, ref := range v.Refs() {
		if found := t.find(ref); len(found) > 0 {
			return [][]T{found}, true
		}
	}
	switch inputs := v.Inputs(); v.Reason() {
	case "concat", "flatten", "compact", "distinct", "sort", "reverse", "values", "tolist", "toset", "setunion":
		return t.allOf(inputs)
	case "split":
		return t.joined(inputs[0], inputs[1])
	case "instances":
		return t.someOf(inputs)
	case "index", "element", "slice", "one", "each", "some element":
		return t.someOf(inputs[:1])
	case "splat":
		return t.someOf(inputs[1:])
	case "for":
		return t.someOf(inputs[:len(inputs)/2]) // The results come first, then their keys and the collection.
	}
	return nil, false
}

// joined follows the ids in a text that was joined with the separator.
func (t *tracer[T]) joined(separator, text value.Value) ([][]T, bool) {
	if text.Reason() == "join" && value.Same(text.Inputs()[0], separator) {
		return t.allOf(text.Inputs()[1:])
	}
	return t.allOf(slices.DeleteFunc(slices.Clone(text.Pieces()), func(piece value.Value) bool { return value.Same(piece, separator) }))
}

func (t *tracer[T]) allOf(values []value.Value) (picks [][]T, complete bool) {
	complete = true
	for _, v := range values {
		found, whole := t.follow(v)
		picks, complete = append(picks, found...), complete && whole
	}
	return picks, complete
}

func (t *tracer[T]) someOf(values []value.Value) ([][]T, bool) {
	picks, complete := t.allOf(values)
	if !complete || len(picks) == 0 {
		return nil, false
	}
	return [][]T{slices.Concat(picks...)}, true
}

// aim returns the things that one id may be. It is sure when there is just one, and stray when the id is an unknown
// that could be anything.
func aim[T any](id value.Value, find func(value.Ref) []T) (candidates []T, sure, stray bool) {
	picks, complete := trace(id, find)
	candidates = slices.Concat(picks...)
	return candidates, complete && len(candidates) == 1, !complete && !id.Known()
}
