// Package model is one picture of what a root builds on EKS, whichever resource or registry module declares it.
//
// A rule asks the model and never asks which spelling was used. Each kind of thing is read on first use by its
// adapters, one for each resource family or module. Fields are values with the module's or provider's default filled
// in; they keep the place where they are or would be written, so that one fix serves every spelling.
//
// Lists hold what exists or may exist. Something whose count or whose whole map is unknown is listed with Exists set
// to Maybe and with unknown fields, so that it silences a rule that looks for what is missing.
package model

import (
	"reflect"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Model is one root in one environment. It is not safe for concurrent use.
type Model struct {
	Config *eval.Config

	memos map[reflect.Type]memo
}

// memo is a *cell of any type.
type memo interface{ isMemo() }

type cell[T any] struct{ value T }

func (*cell[T]) isMemo() {}

// New returns the model of a configuration. It reads nothing yet.
func New(config *eval.Config) *Model {
	const kinds = 56 // About as many as the rules ask for.
	return &Model{Config: config, memos: make(map[reflect.Type]memo, kinds)}
}

// once returns the model's one value of type T, which read computes on first use.
func once[T any](m *Model, read func(*Model) T) T {
	key := reflect.TypeFor[T]()
	known, done := m.memos[key].(*cell[T])
	if !done {
		known = &cell[T]{read(m)}
		m.memos[key] = known
	}
	return known.value
}

// collect is once for a list of subjects, which it enables to find their own kind in another model.
func collect[List ~[]T, T Subject](m *Model, read func(*Model) List) List {
	return once(m, func(m *Model) List {
		subjects := read(m)
		for _, subject := range subjects {
			subject.Declared().peers = func(other *Model) []Subject { return asSubjects(collect(other, read)) }
		}
		return subjects
	})
}

func asSubjects[T Subject](list []T) []Subject {
	subjects := make([]Subject, len(list))
	for i, subject := range list {
		subjects[i] = subject
	}
	return subjects
}

// where returns the items that keep accepts.
func where[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Defaults that adapters fill in.
var (
	on  = value.NewBool(true)
	off = value.NewBool(false)
)
