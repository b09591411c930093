package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/value"
)

const tooManySteps = "evaluating the root takes too many steps"

// Eval returns the value of an expression. One that is selected from elsewhere keeps its site, and one that is
// computed here has the expression as its site.
func (s Scope) Eval(expr hclsyntax.Expression) value.Value {
	if !s.spend(1) {
		return s.placed(s.exceed(expr.Range(), tooManySteps), expr)
	}
	if s.nesting >= maxNesting {
		return s.placed(s.exceed(expr.Range(), "expressions depend on each other too deeply"), expr)
	}
	s.nesting++
	v := s.dispatch(expr)
	s.nesting--
	if v.Kind() == value.Number {
		s.spend(v.Size() / nodesPerStep)
	}
	if reason, ok := v.Exceeded(); ok {
		v = s.exceed(expr.Range(), reason)
	}
	return s.placed(v, expr)
}

func (s Scope) dispatch(expr hclsyntax.Expression) value.Value {
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return value.FromCty(e.Val)
	case *hclsyntax.ParenthesesExpr:
		return s.Eval(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return s.Eval(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		return s.template(e)
	case *hclsyntax.TemplateJoinExpr:
		return s.templateJoin(e)
	case *hclsyntax.ScopeTraversalExpr:
		start, rest := s.resolve(e.Traversal)
		return s.traverse(start, rest, e)
	case *hclsyntax.RelativeTraversalExpr:
		return s.traverse(s.Eval(e.Source), e.Traversal, e)
	case *hclsyntax.IndexExpr:
		return s.index(s.Eval(e.Collection), s.Eval(e.Key), e)
	case *hclsyntax.SplatExpr:
		return s.splat(e)
	case *hclsyntax.AnonSymbolExpr:
		item, _ := s.resolve(hcl.Traversal{hcl.TraverseRoot{Name: splatItem}})
		return item
	case *hclsyntax.TupleConsExpr:
		return s.tuple(e)
	case *hclsyntax.ObjectConsExpr:
		return s.object(e)
	case *hclsyntax.ObjectConsKeyExpr:
		return s.objectKey(e)
	case *hclsyntax.ForExpr:
		return s.loop(e)
	case *hclsyntax.ConditionalExpr:
		return s.conditional(e)
	case *hclsyntax.BinaryOpExpr:
		return s.binary(e)
	case *hclsyntax.UnaryOpExpr:
		return s.unary(e)
	case *hclsyntax.FunctionCallExpr:
		return s.call(e)
	}
	return s.risky(value.Fresh("an unsupported expression"))
}

// placed gives a value that has no site yet that of the expression that computed it from inputs.
func (s Scope) placed(v value.Value, expr hclsyntax.Expression, inputs ...value.Value) value.Value {
	if v.Site() != nil {
		return v
	}
	if s.anchor != nil {
		return v.At(s.anchor)
	}
	site := &value.Site{Range: expr.Range(), Home: s.home, Expr: expr}
	for _, input := range inputs {
		if input.Site() != nil {
			site.Inputs = append(site.Inputs, input.Site())
		}
	}
	return v.At(site)
}

// risky notes that the operation that gave v may fail, unless v is certain to be something.
func (s Scope) risky(v value.Value) value.Value {
	if v.Opaque() && !v.Shape().NotNull {
		s.risks++
	}
	return v
}

// asText notes that v may fail to convert to a string.
func (s Scope) asText(v value.Value) value.Value {
	if v.Opaque() && (!v.Shape().NotNull || !v.Type().Primitive()) {
		s.risks++
	}
	return v
}

// failure returns the first of the values that is an error.
func failure(values ...value.Value) (value.Value, bool) {
	for _, v := range values {
		if v.Kind() == value.Error {
			return v, true
		}
	}
	return value.Value{}, false
}

func (s Scope) tuple(e *hclsyntax.TupleConsExpr) value.Value {
	s.spend(len(e.Exprs))
	elements := make([]value.Value, len(e.Exprs))
	for i, element := range e.Exprs {
		elements[i] = s.member(nil, element)
	}
	if err, failed := failure(elements...); failed {
		return err
	}
	return value.NewList(elements...)
}

func (s Scope) object(e *hclsyntax.ObjectConsExpr) value.Value {
	s.spend(len(e.Items) * stepsPerMember)
	entries := make([]value.Entry, len(e.Items))
	for i, item := range e.Items {
		entries[i] = value.Entry{Key: s.key(item.KeyExpr), Value: s.member(new(item.KeyExpr.Range()), item.ValueExpr)}
		if err, failed := failure(entries[i].Key, entries[i].Value); failed {
			return err
		}
	}
	return value.NewMap(entries...)
}

// key evaluates the key of an entry, which must be a string.
func (s Scope) key(expr hclsyntax.Expression) value.Value {
	key := s.asText(s.Eval(expr))
	if key.Unset() {
		return value.Errorf("a key is null")
	}
	return key.Convert(value.StringType)
}

func (s Scope) objectKey(e *hclsyntax.ObjectConsKeyExpr) value.Value {
	word := hcl.ExprAsKeyword(e.Wrapped)
	if word == "" || e.ForceNonLiteral {
		return s.Eval(e.Wrapped)
	}
	if s.anchor != nil {
		return value.NewString(word)
	}
	return value.NewString(word).At(&value.Site{Range: e.Range(), Home: s.home, Verbatim: true})
}
