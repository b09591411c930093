package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

var typeKeywords = map[string]*value.Type{
	"string": value.StringType, "number": value.NumberType, "bool": value.BoolType,
	"list": {Kind: value.List}, "set": {Kind: value.Set}, "map": {Kind: value.Map},
}

// constraint reads a variable's type. HCL's own reader would lose the places of optional attributes' defaults.
// A type that it cannot read is "any".
func (s Scope) constraint(expr hclsyntax.Expression) *value.Type {
	if quoted, ok := terraform.StringLiteral(expr); ok {
		return typeKeywords[quoted]
	}
	call, ok := expr.(*hclsyntax.FunctionCallExpr)
	if !ok || len(call.Args) == 0 {
		return typeKeywords[hcl.ExprAsKeyword(expr)]
	}
	switch call.Name {
	case "list", "set", "map":
		return &value.Type{Kind: typeKeywords[call.Name].Kind, Element: s.constraint(call.Args[0])}
	case "optional":
		return s.constraint(call.Args[0])
	}
	switch members := call.Args[0].(type) {
	case *hclsyntax.ObjectConsExpr:
		t := &value.Type{Kind: value.Map, Fixed: true}
		for _, item := range members.Items {
			t.Fields = append(t.Fields, s.field(item))
		}
		return t
	case *hclsyntax.TupleConsExpr:
		t := &value.Type{Kind: value.List, Fixed: true}
		for _, member := range members.Exprs {
			t.Fields = append(t.Fields, value.Field{Type: s.constraint(member)})
		}
		return t
	}
	return nil
}

func (s Scope) field(item hclsyntax.ObjectConsItem) value.Field {
	name, _ := terraform.KeyName(item.KeyExpr)
	field := value.Field{Name: name, Type: s.constraint(item.ValueExpr)}
	if call, ok := item.ValueExpr.(*hclsyntax.FunctionCallExpr); ok && call.Name == "optional" {
		field.Optional = true
		if len(call.Args) > 1 {
			field.Default = s.Eval(call.Args[1])
		}
	}
	return field
}
