package terraform

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// stringMode is how Terraform reads the JSON strings of an argument.
type stringMode int

const (
	asTemplate stringMode = iota
	asText
	asExpression
)

func (c *converter) expression(node *jsonNode, mode stringMode) hclsyntax.Expression {
	literal := &hclsyntax.LiteralValueExpr{Val: cty.NullVal(cty.DynamicPseudoType), SrcRange: node.at}
	switch token := node.token.(type) {
	case string:
		return c.stringExpression(node, mode)
	case json.Delim:
		return c.collection(node, mode)
	case bool:
		literal.Val = cty.BoolVal(token)
	case json.Number:
		if len(token) > maxNumberLength {
			c.fail(errLongNumber)
		} else if number, err := cty.ParseNumberVal(token.String()); err == nil {
			literal.Val = number
		} else {
			c.fail(&SyntaxError{node.at, "Invalid JSON number: it is out of range"})
		}
	}
	return literal
}

func (c *converter) collection(node *jsonNode, mode stringMode) hclsyntax.Expression {
	if node.isArray() {
		tuple := &hclsyntax.TupleConsExpr{SrcRange: node.at, OpenRange: firstByte(node.at)}
		for _, item := range node.items {
			tuple.Exprs = append(tuple.Exprs, c.expression(item, mode))
		}
		return tuple
	}
	object := &hclsyntax.ObjectConsExpr{SrcRange: node.at, OpenRange: firstByte(node.at)}
	for i, key := range node.keys {
		object.Items = append(object.Items, hclsyntax.ObjectConsItem{
			KeyExpr:   &hclsyntax.ObjectConsKeyExpr{Wrapped: c.expression(key, mode)},
			ValueExpr: c.expression(node.items[i], mode),
		})
	}
	return object
}

func (c *converter) stringExpression(node *jsonNode, mode stringMode) hclsyntax.Expression {
	text := node.text()
	inside := hcl.Range{Filename: node.at.Filename, Start: firstByte(node.at).End, End: lastByte(node.at).Start}
	plain := &hclsyntax.TemplateExpr{
		Parts:    []hclsyntax.Expression{&hclsyntax.LiteralValueExpr{Val: cty.StringVal(text), SrcRange: inside}},
		SrcRange: node.at,
	}
	interpolates := strings.Contains(text, "${") || strings.Contains(text, "%{")
	if c.err != nil || mode == asText || mode == asTemplate && !interpolates {
		return plain
	}
	expr, err := c.parseString(text, inside, interpolates)
	if fault, ok := errors.AsType[*SyntaxError](err); ok {
		if mode == asExpression {
			return plain // Such as the "*" that ignore_changes once took.
		}
		fault.Range = node.at
	}
	if err != nil {
		c.fail(err)
		return plain
	}
	if string(inside.SliceBytes(c.src)) != text {
		relocate(expr, node.at)
	}
	switch template := expr.(type) {
	case *hclsyntax.TemplateExpr:
		template.SrcRange = node.at
	case *hclsyntax.TemplateWrapExpr:
		if template.SrcRange = node.at; mode == asExpression {
			return template.Wrapped
		}
	}
	return expr
}

func (c *converter) parseString(text string, at hcl.Range, template bool) (hclsyntax.Expression, error) {
	src := []byte(text)
	pieces := count(src).pieces
	if c.templateWork += pieces*pieces/2 + rescanned(src); c.templateWork > maxTemplateWork {
		return nil, errLongTemplate
	}
	if template {
		return parseText(src, at.Filename, at.Start, hclsyntax.LexTemplate, hclsyntax.ParseTemplate)
	}
	return parseText(src, at.Filename, at.Start, hclsyntax.LexExpression, hclsyntax.ParseExpression)
}

// relocate gives every part of an expression the same range. Escapes make offsets in a decoded string untrue of the file.
func relocate(expr hclsyntax.Expression, to hcl.Range) {
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		if key, ok := node.(*hclsyntax.ObjectConsKeyExpr); ok && hcl.ExprAsKeyword(key.Wrapped) != "" {
			relocate(key.Wrapped, to) // The walk leaves out bare keys.
		}
		if scope, ok := node.(hclsyntax.ChildScope); ok {
			node = scope.Expr
		}
		setRanges(reflect.ValueOf(node).Elem(), to)
		return nil
	})
}

func setRanges(node reflect.Value, to hcl.Range) {
	for _, field := range node.Fields() {
		if !field.CanSet() {
			continue
		}
		switch value := field.Addr().Interface().(type) {
		case *hcl.Range:
			*value = to
		case *hcl.Traversal:
			for i, step := range *value {
				moved := reflect.New(reflect.TypeOf(step)).Elem()
				moved.Set(reflect.ValueOf(step))
				setRanges(moved, to)
				reflect.ValueOf(*value).Index(i).Set(moved)
			}
		}
	}
}
