package eval_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/eval/evaltest"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

var expressionCount = flag.Int("expressions", 3000, "how many random expressions to compare with stock HCL")

// TestAgreesWithStockHCL evaluates random expressions with holes, and then with HCL's own evaluator and the holes
// filled in. Whatever the first claims must be true of the second.
func TestAgreesWithStockHCL(t *testing.T) {
	tree := evaltest.Tree(t, "")
	var valid, whole, part, wrong int
	for seed := range *expressionCount {
		sample := samples.Example(seed)
		expr, diagnostics := hclsyntax.ParseExpression([]byte(sample.code), "", hcl.InitialPos)
		if diagnostics.HasErrors() {
			t.Fatalf("%s: %v", sample.code, diagnostics)
		}
		truth, diagnostics := expr.Value(&hcl.EvalContext{Variables: sample.filling, Functions: stockFunctions})
		if diagnostics.HasErrors() || !truth.IsWhollyKnown() {
			continue
		}
		got := evaluateWithHoles(t, tree, expr)
		valid++
		switch {
		case !agrees(got, value.FromCty(truth), sample.filling):
			wrong++
			t.Errorf("seed %d: %s\n\tis %s (%s), want %s\n\twith %s", seed, sample.code, got, got.Kind(), value.FromCty(truth), sample.used())
		case got.Known():
			whole++
		case !got.Opaque():
			part++
		}
	}
	t.Logf("%d expressions, %d valid: %d answered in whole, %d in part, %d wrong", *expressionCount, valid, whole, part, wrong)
	if whole+part < valid/2 {
		t.Errorf("only %d of %d are answered", whole+part, valid)
	}
}

type target struct{}

func (target) Address() string { return "cluster" }

func (t target) Attribute(path []string) value.Value {
	return value.Reference(value.Ref{Target: t, Path: path})
}

func hole(name string, shape value.Shape) value.Value {
	return value.Computed("var." + name).WithShape(shape)
}

var holes = map[string]value.Value{
	"s":      hole("s", value.Shape{Type: value.StringType, NotNull: true}),
	"id":     hole("id", value.Shape{Type: value.StringType, NotNull: true, NotEmpty: true}),
	"opt":    hole("opt", value.Shape{Type: value.StringType}),
	"u":      hole("u", value.Shape{}),
	"n":      hole("n", value.Shape{Type: value.NumberType, NotNull: true}),
	"b":      hole("b", value.Shape{Type: value.BoolType, NotNull: true}),
	"l":      hole("l", value.Shape{Type: &value.Type{Kind: value.List, Element: value.StringType}, NotNull: true}),
	"m":      hole("m", value.Shape{Type: &value.Type{Kind: value.Map, Element: value.StringType}, NotNull: true}),
	"issuer": value.Prefixed(value.Ref{Target: target{}, Path: []string{"issuer"}}, "https://", ": \n"),
}

func evaluateWithHoles(t *testing.T, tree *terraform.Tree, expr hclsyntax.Expression) value.Value {
	names := func(name string) (value.Value, bool) {
		v, ok := holes[name]
		return v, ok
	}
	return eval.NewScope(t.Context(), tree, ".", names, nil).Eval(expr)
}

// agrees reports whether all that got claims is true. Primitives are compared as text, as the rules compare them.
func agrees(got, truth value.Value, filling map[string]cty.Value) bool {
	want, primitive := truth.Text()
	switch got.Kind() {
	case value.Error:
		return false
	case value.Unknown:
		return unknownAgrees(got, truth, filling)
	case value.Null:
		return truth.Unset()
	case value.List, value.Set, value.Map:
		return !primitive && !truth.Unset() && (got.Kind() == value.Map) == (truth.Kind() == value.Map) && membersAgree(got, truth, filling)
	}
	return primitive && textAgrees(got.Pieces(), want, filling)
}

func unknownAgrees(got, truth value.Value, filling map[string]cty.Value) bool {
	for name, v := range holes {
		if value.Same(got, v) {
			return value.Equal(value.FromCty(filling[name]), truth) != value.No
		}
	}
	shape := got.Shape()
	text, _ := truth.Text()
	return (!shape.NotNull || !truth.Unset()) && (!shape.NotEmpty || truth.Unset() || truth.IsEmpty() == value.No) &&
		!strings.ContainsAny(text, shape.Without)
}

func textAgrees(pieces []value.Value, want string, filling map[string]cty.Value) bool {
	if len(pieces) == 0 {
		return want == ""
	}
	if literal, known := pieces[0].Text(); known {
		rest, ok := strings.CutPrefix(want, literal)
		return ok && textAgrees(pieces[1:], rest, filling)
	}
	for i := range len(want) + 1 {
		if unknownAgrees(pieces[0], value.NewString(want[:i]), filling) && textAgrees(pieces[1:], want[i:], filling) {
			return true
		}
	}
	return false
}

func membersAgree(got, truth value.Value, filling map[string]cty.Value) bool {
	ours, theirs := got.Visit(), truth.Entries()
	entryAgrees := func(a, b value.Entry) bool {
		return agrees(a.Value, b.Value, filling) && (got.Kind() != value.Map || agrees(a.Key, b.Key, filling))
	}
	if !got.Loose() && !truth.Loose() {
		return slices.EqualFunc(ours, theirs, entryAgrees)
	}
	return len(theirs) > 0 && !slices.ContainsFunc(ours, func(a value.Entry) bool {
		return !a.Value.Opaque() && !slices.ContainsFunc(theirs, func(b value.Entry) bool { return entryAgrees(a, b) })
	})
}

// sample is an expression and real values for its holes.
type sample struct {
	code    string
	filling map[string]cty.Value
}

func (s sample) used() string {
	var used []string
	for _, name := range strings.FieldsFunc(s.code, func(r rune) bool { return r < 'a' || r > 'z' }) {
		if v, ok := s.filling[name]; ok {
			used = append(used, fmt.Sprintf("%s=%q", name, value.FromCty(v)))
		}
	}
	slices.Sort(used)
	return strings.Join(slices.Compact(used), " ")
}

var samples = rapid.Custom(func(t *rapid.T) sample {
	// Rapid favours the first of several choices, which would leave most of the grammar unused.
	g := generator{rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), rapid.Uint64Min(1<<32).Draw(t, "stream")))}
	return sample{g.expression(pick(g, 'S', 'S', 'B', 'B', 'N', 'L', 'M'), 1+g.IntN(4), nil), g.filling()}
})
