package terraform

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// shift copies syntax as it would be parsed at the start of another line, in any file.
type shift struct {
	path         string
	bytes, lines int
	// items holds the copy of each splat's item, which is known by its identity.
	items map[*hclsyntax.AnonSymbolExpr]*hclsyntax.AnonSymbolExpr
}

func (s shift) pos(p hcl.Pos) hcl.Pos {
	return hcl.Pos{Line: p.Line + s.lines, Column: p.Column, Byte: p.Byte + s.bytes}
}

func (s shift) span(r hcl.Range) hcl.Range {
	if r.Filename == "" {
		return r // The parser leaves a few unset.
	}
	return hcl.Range{Filename: s.path, Start: s.pos(r.Start), End: s.pos(r.End)}
}

func (s shift) body(b *hclsyntax.Body) *hclsyntax.Body {
	body := &hclsyntax.Body{
		Attributes: make(hclsyntax.Attributes, len(b.Attributes)), Blocks: each(b.Blocks, s.block),
		SrcRange: s.span(b.SrcRange), EndRange: s.span(b.EndRange),
	}
	for name, a := range b.Attributes {
		body.Attributes[name] = &hclsyntax.Attribute{
			Name: name, Expr: s.expr(a.Expr), SrcRange: s.span(a.SrcRange), NameRange: s.span(a.NameRange), EqualsRange: s.span(a.EqualsRange),
		}
	}
	return body
}

func (s shift) block(b *hclsyntax.Block) *hclsyntax.Block {
	return &hclsyntax.Block{
		Type: b.Type, Labels: b.Labels, Body: s.body(b.Body), TypeRange: s.span(b.TypeRange), LabelRanges: each(b.LabelRanges, s.span),
		OpenBraceRange: s.span(b.OpenBraceRange), CloseBraceRange: s.span(b.CloseBraceRange),
	}
}

func (s shift) expr(expr hclsyntax.Expression) hclsyntax.Expression {
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return &hclsyntax.LiteralValueExpr{Val: e.Val, SrcRange: s.span(e.SrcRange)}
	case *hclsyntax.ScopeTraversalExpr:
		return &hclsyntax.ScopeTraversalExpr{Traversal: each(e.Traversal, s.step), SrcRange: s.span(e.SrcRange)}
	case *hclsyntax.RelativeTraversalExpr:
		return &hclsyntax.RelativeTraversalExpr{Source: s.expr(e.Source), Traversal: each(e.Traversal, s.step), SrcRange: s.span(e.SrcRange)}
	case *hclsyntax.TemplateExpr:
		return &hclsyntax.TemplateExpr{Parts: each(e.Parts, s.expr), SrcRange: s.span(e.SrcRange)}
	case *hclsyntax.TemplateWrapExpr:
		return &hclsyntax.TemplateWrapExpr{Wrapped: s.expr(e.Wrapped), SrcRange: s.span(e.SrcRange)}
	case *hclsyntax.TemplateJoinExpr:
		return &hclsyntax.TemplateJoinExpr{Tuple: s.expr(e.Tuple)}
	case *hclsyntax.ParenthesesExpr:
		return &hclsyntax.ParenthesesExpr{Expression: s.expr(e.Expression), SrcRange: s.span(e.SrcRange)}
	case *hclsyntax.TupleConsExpr:
		return &hclsyntax.TupleConsExpr{Exprs: each(e.Exprs, s.expr), SrcRange: s.span(e.SrcRange), OpenRange: s.span(e.OpenRange)}
	case *hclsyntax.ObjectConsExpr:
		return &hclsyntax.ObjectConsExpr{Items: each(e.Items, s.item), SrcRange: s.span(e.SrcRange), OpenRange: s.span(e.OpenRange)}
	case *hclsyntax.ObjectConsKeyExpr:
		return &hclsyntax.ObjectConsKeyExpr{Wrapped: s.expr(e.Wrapped), ForceNonLiteral: e.ForceNonLiteral}
	case *hclsyntax.UnaryOpExpr:
		return &hclsyntax.UnaryOpExpr{Op: e.Op, Val: s.expr(e.Val), SrcRange: s.span(e.SrcRange), SymbolRange: s.span(e.SymbolRange)}
	case *hclsyntax.BinaryOpExpr:
		return &hclsyntax.BinaryOpExpr{LHS: s.expr(e.LHS), Op: e.Op, RHS: s.expr(e.RHS), SrcRange: s.span(e.SrcRange)}
	case *hclsyntax.ConditionalExpr:
		return &hclsyntax.ConditionalExpr{
			Condition: s.expr(e.Condition), TrueResult: s.expr(e.TrueResult), FalseResult: s.expr(e.FalseResult), SrcRange: s.span(e.SrcRange),
		}
	case *hclsyntax.FunctionCallExpr:
		return &hclsyntax.FunctionCallExpr{
			Name: e.Name, Args: each(e.Args, s.expr), ExpandFinal: e.ExpandFinal,
			NameRange: s.span(e.NameRange), OpenParenRange: s.span(e.OpenParenRange), CloseParenRange: s.span(e.CloseParenRange),
		}
	case *hclsyntax.IndexExpr:
		return &hclsyntax.IndexExpr{
			Collection: s.expr(e.Collection), Key: s.expr(e.Key),
			SrcRange: s.span(e.SrcRange), OpenRange: s.span(e.OpenRange), BracketRange: s.span(e.BracketRange),
		}
	case *hclsyntax.ForExpr:
		return &hclsyntax.ForExpr{
			KeyVar: e.KeyVar, ValVar: e.ValVar, Group: e.Group,
			CollExpr: s.expr(e.CollExpr), KeyExpr: s.expr(e.KeyExpr), ValExpr: s.expr(e.ValExpr), CondExpr: s.expr(e.CondExpr),
			SrcRange: s.span(e.SrcRange), OpenRange: s.span(e.OpenRange), CloseRange: s.span(e.CloseRange),
		}
	case *hclsyntax.SplatExpr:
		s.items[e.Item] = &hclsyntax.AnonSymbolExpr{SrcRange: s.span(e.Item.SrcRange)}
		return &hclsyntax.SplatExpr{
			Source: s.expr(e.Source), Each: s.expr(e.Each), Item: s.items[e.Item], SrcRange: s.span(e.SrcRange), MarkerRange: s.span(e.MarkerRange),
		}
	case *hclsyntax.AnonSymbolExpr:
		return s.items[e]
	}
	return expr
}

func (s shift) item(i hclsyntax.ObjectConsItem) hclsyntax.ObjectConsItem {
	return hclsyntax.ObjectConsItem{KeyExpr: s.expr(i.KeyExpr), ValueExpr: s.expr(i.ValueExpr)}
}

func (s shift) step(step hcl.Traverser) hcl.Traverser {
	switch t := step.(type) {
	case hcl.TraverseRoot:
		return hcl.TraverseRoot{Name: t.Name, SrcRange: s.span(t.SrcRange)}
	case hcl.TraverseAttr:
		return hcl.TraverseAttr{Name: t.Name, SrcRange: s.span(t.SrcRange)}
	case hcl.TraverseIndex:
		return hcl.TraverseIndex{Key: t.Key, SrcRange: s.span(t.SrcRange)}
	}
	return step
}

func each[T any](items []T, change func(T) T) []T {
	changed := slices.Clone(items)
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}
