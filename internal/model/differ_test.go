package model_test

import (
	"testing"

	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

func TestDiffer(t *testing.T) {
	env, other, text := value.Computed("env"), value.Computed("other"), value.NewString
	for name, test := range map[string]struct {
		before, after   value.Value
		inOrder, asSets bool
	}{
		"known text":                {value.NewStrings("a"), value.NewStrings("b"), true, true},
		"a number and its text":     {value.NewList(value.NewInt(1)), value.NewStrings("1"), false, false},
		"another order":             {value.NewStrings("a", "b"), value.NewStrings("b", "a"), true, false},
		"known against unknown":     {value.NewStrings("a"), value.NewList(env), false, false},
		"two unknowns":              {value.NewList(env), value.NewList(other), false, false},
		"an unknown list":           {value.NewStrings("a"), env, false, false},
		"an unknown is added":       {value.NewStrings("a"), value.NewList(text("a"), env), true, false},
		"one template":              {value.NewList(value.Concat(env, text("-a"))), value.NewList(value.Concat(env, text("-b"))), true, true},
		"a suffix is added":         {value.NewList(env), value.NewList(value.Concat(env, text("-b"))), true, true},
		"templates of two unknowns": {value.NewList(value.Concat(env, text("-a"))), value.NewList(value.Concat(other, text("-b"))), false, false},
	} {
		if got := model.Differ(test.before, test.after); got != test.inOrder {
			t.Errorf("%s: Differ = %t", name, got)
		}
		if got := model.DifferAsSets(test.before, test.after); got != test.asSets {
			t.Errorf("%s: DifferAsSets = %t", name, got)
		}
	}
}
