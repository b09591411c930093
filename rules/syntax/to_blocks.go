package syntax

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// asBlocks turns an argument whose value is an object, or a list of them, into blocks. So it does with the entry inner.
func (s source) asBlocks(argument *hclsyntax.Attribute, name, inner string) edit.Change {
	code, ok := s.blockCode(argument.Expr, name, inner)
	if !ok {
		return edit.Change{}
	}
	return edit.Rewrite(s, argument.Range(), code)
}

func (s source) blockCode(expr hclsyntax.Expression, name, inner string) (string, bool) {
	list, isList := expr.(*hclsyntax.TupleConsExpr)
	if !isList {
		return s.oneBlock(expr, name, inner)
	}
	var code strings.Builder
	previous := list.OpenRange
	for _, element := range list.Exprs {
		block, ok := s.oneBlock(element, name, inner)
		if !ok {
			return "", false
		}
		code.WriteString(s.separator(between(previous, element.Range())) + block)
		previous = element.Range()
	}
	return code.String() + s.separator(between(previous, lastByte(list.Range()))), len(list.Exprs) > 0
}

func (s source) oneBlock(expr hclsyntax.Expression, name, inner string) (string, bool) {
	object, ok := expr.(*hclsyntax.ObjectConsExpr)
	if !ok {
		return "", false
	}
	code, previous := name+" {", object.OpenRange
	for _, item := range object.Items {
		key, _ := terraform.KeyName(item.KeyExpr)
		line := key + " = " + s.text(item.ValueExpr.Range())
		if key == inner {
			line, ok = s.oneBlock(item.ValueExpr, inner, "")
		}
		if !ok || !hclsyntax.ValidIdentifier(key) {
			return "", false
		}
		code += s.separator(between(previous, item.KeyExpr.Range())) + line
		previous = item.ValueExpr.Range()
	}
	return code + s.separator(between(previous, lastByte(object.Range()))) + "}", true
}

var leadingComma = lazy.Regexp(`^\s*,`)

// separator returns what separates two items, with its comments, as a line break without a comma.
func (s source) separator(gap hcl.Range) string {
	text := strings.TrimRight(leadingComma().ReplaceAllString(s.text(gap), ""), " \t")
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text
}

func lastByte(r hcl.Range) hcl.Range {
	r.Start = r.End
	r.Start.Byte--
	return r
}
