package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/value"
)

// nameIndex finds things by a name that may be unknown, so that pairing two kinds of them is not quadratic.
type nameIndex[T any] struct {
	all, unknown []T
	known        map[string][]T
}

func indexByName[T any](items []T, name func(T) value.Value) nameIndex[T] {
	index := nameIndex[T]{all: items, known: map[string][]T{}}
	for _, item := range items {
		if text, ok := name(item).Text(); ok {
			index.known[text] = append(index.known[text], item)
		} else {
			index.unknown = append(index.unknown, item)
		}
	}
	return index
}

// mayBe returns at least the things whose name may equal name.
func (x nameIndex[T]) mayBe(name value.Value) []T {
	text, ok := name.Text()
	if !ok {
		return x.all
	}
	return slices.Concat(x.known[text], x.unknown)
}
