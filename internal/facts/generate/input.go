package main

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

type input struct {
	typeExpr hclsyntax.Expression // nil when no type is declared
	typ      string
	value    string // the default as JSON; empty when required
	nullable bool
}

func readInput(body *hclsyntax.Body) (input, error) {
	in := input{typ: "any", nullable: true}
	if attr, ok := body.Attributes["type"]; ok {
		in.typeExpr, in.typ = attr.Expr, typeText(attr.Expr)
		if err := checkType(in.typ); err != nil {
			return input{}, fmt.Errorf("%s: %w", attr.SrcRange, err)
		}
	}
	if attr, ok := body.Attributes["default"]; ok {
		if in.value = literalJSON(attr.Expr); in.value == "" {
			return input{}, fmt.Errorf("%s: the default is not a literal", attr.SrcRange)
		}
	}
	if attr, ok := body.Attributes["nullable"]; ok {
		in.nullable = literalJSON(attr.Expr) != "false"
	}
	return in, nil
}

// checkType makes sure that a reader of the facts can decode the text.
func checkType(text string) error {
	expr, diags := hclsyntax.ParseExpression([]byte(text), "type", hcl.InitialPos)
	if !diags.HasErrors() {
		_, _, diags = typeexpr.TypeConstraintWithDefaults(expr)
	}
	if diags.HasErrors() {
		return diags
	}
	return nil
}

var escapeTemplates = strings.NewReplacer("${", "$${", "%{", "%%{")

// typeText writes a type expression on one line, with no comments.
func typeText(expr hclsyntax.Expression) string {
	var parts []string
	switch e := expr.(type) {
	case *hclsyntax.FunctionCallExpr:
		for i, arg := range e.Args {
			if i == 0 {
				parts = append(parts, typeText(arg))
			} else { // the default of optional()
				parts = append(parts, escapeTemplates.Replace(literalJSON(arg)))
			}
		}
		return e.Name + "(" + strings.Join(parts, ",") + ")"
	case *hclsyntax.ObjectConsExpr:
		for _, item := range e.Items {
			parts = append(parts, literalString(item.KeyExpr)+"="+typeText(item.ValueExpr))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case *hclsyntax.TupleConsExpr:
		for _, item := range e.Exprs {
			parts = append(parts, typeText(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	}
	// Old releases quote the keyword, or leave out a collection's element type.
	keyword := hcl.ExprAsKeyword(expr) + literalString(expr)
	if keyword == "list" || keyword == "map" {
		return keyword + "(any)"
	}
	return keyword
}

// literalJSON is empty unless the expression is a constant.
func literalJSON(expr hclsyntax.Expression) string {
	value, diags := expr.Value(nil)
	if diags.HasErrors() {
		return ""
	}
	text, err := ctyjson.SimpleJSONValue{Value: value}.MarshalJSON()
	if err != nil {
		return ""
	}
	return string(text)
}

// literalString is empty unless the expression is a constant string.
func literalString(expr hclsyntax.Expression) string {
	value, diags := expr.Value(nil)
	if diags.HasErrors() || value.Type() != cty.String {
		return ""
	}
	return value.AsString()
}

func stringAttribute(body *hclsyntax.Body, name string) string {
	if attr, ok := body.Attributes[name]; ok {
		return literalString(attr.Expr)
	}
	return ""
}
