package terraform

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// StringLiteral returns the text of an expression that is a string with nothing to evaluate.
func StringLiteral(expr hclsyntax.Expression) (string, bool) {
	switch expr := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		if expr.Val.Type() == cty.String && expr.Val.IsKnown() && !expr.Val.IsNull() {
			return expr.Val.AsString(), true
		}
	case *hclsyntax.TemplateExpr:
		if len(expr.Parts) == 1 {
			return StringLiteral(expr.Parts[0])
		}
		var text strings.Builder
		for _, part := range expr.Parts {
			piece, ok := StringLiteral(part)
			if !ok {
				return "", false
			}
			text.WriteString(piece)
		}
		return text.String(), true
	}
	return "", false
}

// StringArgument returns the text of an argument that is set to a plain string.
func StringArgument(body *hclsyntax.Body, name string) (string, bool) {
	attribute := body.Attributes[name]
	if attribute == nil {
		return "", false
	}
	return StringLiteral(attribute.Expr)
}

// KeyName returns the key of an object's item when it is a bare word or a plain string.
func KeyName(key hclsyntax.Expression) (string, bool) {
	wrapper, ok := key.(*hclsyntax.ObjectConsKeyExpr)
	if !ok {
		return StringLiteral(key)
	}
	if word, ok := wrapper.Wrapped.(*hclsyntax.ScopeTraversalExpr); ok && !wrapper.ForceNonLiteral && len(word.Traversal) == 1 {
		return word.Traversal.RootName(), true
	}
	return StringLiteral(wrapper.Wrapped)
}

// Arguments returns the arguments of a body in the order in which they are written.
func Arguments(body *hclsyntax.Body) []*hclsyntax.Attribute {
	return slices.SortedFunc(maps.Values(body.Attributes), func(a, b *hclsyntax.Attribute) int {
		return cmp.Or(cmp.Compare(a.SrcRange.Filename, b.SrcRange.Filename), a.SrcRange.Start.Byte-b.SrcRange.Start.Byte)
	})
}
