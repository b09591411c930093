package eval

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/value"
)

func (s Scope) template(e *hclsyntax.TemplateExpr) value.Value {
	if e.IsStringLiteral() {
		literal := value.FromCty(e.Parts[0].(*hclsyntax.LiteralValueExpr).Val)
		s.spend(literal.Size() / nodesPerStep)
		return literal
	}
	parts := make([]value.Value, len(e.Parts))
	for i, part := range e.Parts {
		parts[i] = s.asText(s.part(part))
	}
	return s.placed(s.joined(parts), e, parts...)
}

// part evaluates one part of a template. What is interpolated passes through its place in the template, whereas the
// text of a directive is written there.
func (s Scope) part(expr hclsyntax.Expression) value.Value {
	switch expr.(type) {
	case *hclsyntax.LiteralValueExpr, *hclsyntax.ConditionalExpr, *hclsyntax.TemplateJoinExpr:
		return s.Eval(expr)
	}
	return s.member(nil, expr)
}

// templateJoin evaluates a %{for} directive.
func (s Scope) templateJoin(e *hclsyntax.TemplateJoinExpr) value.Value {
	rounds := s.Eval(e.Tuple)
	if rounds.Kind() == value.Error {
		return rounds
	}
	if _, counted := rounds.Len(); !counted {
		return s.placed(value.Computed("join", rounds).WithShape(value.Shape{Type: value.StringType, NotNull: true}), e, rounds)
	}
	return s.placed(s.joined(rounds.Elements()), e, rounds)
}

func (s Scope) joined(parts []value.Value) value.Value {
	for _, part := range parts {
		if !s.spend(part.Size()) {
			return value.OverLimit(tooManySteps)
		}
	}
	return value.Concat(parts...).At(nil)
}
