package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// A read is an expression that takes a key from an input or from an entry of one.
type read struct {
	subject     string // what the key is taken from: "each.value", "v" or "var.NAME"
	key         string
	expr        hclsyntax.Expression
	hasFallback bool
	fallback    string          // JSON; empty when it is computed
	call        *hclsyntax.Body // the module call that it stands in, if any
}

// reads lists the reads of each input. Within a block an outer expression
// comes before its parts.
func (f *folder) reads() map[string][]read {
	reads := map[string][]read{}
	for _, block := range f.blocks {
		if block.Type == "variable" {
			continue
		}
		iterated := f.iterators(block.Body)
		for _, rd := range f.readsIn(block.Body) {
			if block.Type == "module" {
				rd.call = block.Body
			}
			for _, name := range inputsOf(rd, iterated) {
				reads[name] = append(reads[name], rd)
			}
		}
	}
	return reads
}

// An iterator is a symbol that stands for each entry of some inputs.
type iterator struct {
	symbol string
	scope  hcl.Range
	inputs []string
}

// iterators lists those of a block, outer before inner.
func (f *folder) iterators(body *hclsyntax.Body) []iterator {
	var found []iterator
	if attr, ok := body.Attributes["for_each"]; ok {
		found = append(found, iterator{"each.value", body.SrcRange, f.origins(attr.Expr)})
	}
	for _, expr := range expressions(body) {
		if loop, ok := expr.(*hclsyntax.ForExpr); ok {
			found = append(found, iterator{loop.ValVar, loop.SrcRange, f.origins(loop.CollExpr)})
		}
	}
	return found
}

func inputsOf(rd read, iterators []iterator) []string {
	if name, ok := strings.CutPrefix(rd.subject, "var."); ok {
		return []string{name}
	}
	for _, it := range slices.Backward(iterators) {
		if it.symbol == rd.subject && it.scope.Overlaps(rd.expr.Range()) {
			return it.inputs
		}
	}
	return nil
}

// origins names the inputs whose entries a collection holds unchanged.
func (f *folder) origins(expr hclsyntax.Expression) []string {
	var parts []hclsyntax.Expression
	switch e := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		if name, ok := strings.CutPrefix(dotted(e), "var."); ok {
			return []string{name}
		}
		parts = append(parts, f.local(e))
	case *hclsyntax.ParenthesesExpr:
		parts = append(parts, e.Expression)
	case *hclsyntax.ConditionalExpr:
		parts = append(parts, e.TrueResult, e.FalseResult)
	case *hclsyntax.ForExpr:
		if dotted(e.ValExpr) == e.ValVar {
			parts = append(parts, e.CollExpr)
		}
	case *hclsyntax.FunctionCallExpr:
		if e.Name == "merge" || e.Name == "try" || e.Name == "coalesce" {
			parts = e.Args
		}
	}
	var inputs []string
	for _, part := range parts {
		inputs = append(inputs, f.origins(part)...)
	}
	return inputs
}

// local is the definition of the local value that expr names, or nil.
func (f *folder) local(expr hclsyntax.Expression) hclsyntax.Expression {
	if name, ok := strings.CutPrefix(dotted(expr), "local."); ok {
		return f.locals[name]
	}
	return nil
}

func (f *folder) readsIn(body *hclsyntax.Body) []read {
	var reads []read
	for _, expr := range expressions(body) {
		if subject, key, _ := splitKey(dotted(expr)); key != "" {
			reads = append(reads, read{subject: subject, key: key, expr: expr})
		}
		call, ok := expr.(*hclsyntax.FunctionCallExpr)
		if !ok {
			continue
		}
		tried, fallback := alternatives(call)
		for _, reference := range tried {
			if subject, key, deeper := splitKey(reference); key != "" && !deeper {
				reads = append(reads, read{
					subject: subject, key: key, expr: expr,
					hasFallback: fallback != nil, fallback: f.constant(fallback),
				})
			}
		}
	}
	return reads
}

// alternatives unfolds nested try and lookup calls into the references tried and the last resort.
func alternatives(expr hclsyntax.Expression) (tried []string, fallback hclsyntax.Expression) {
	call, ok := expr.(*hclsyntax.FunctionCallExpr)
	switch {
	case ok && call.Name == "try" && len(call.Args) > 1:
		for _, arg := range call.Args[:len(call.Args)-1] {
			tried = append(tried, dotted(arg))
		}
	case ok && call.Name == "lookup" && len(call.Args) > 1:
		tried = []string{dotted(call.Args[0]) + "." + literalString(call.Args[1])}
		if len(call.Args) == 2 {
			return tried, nil
		}
	default:
		return nil, expr
	}
	more, fallback := alternatives(call.Args[len(call.Args)-1])
	return append(tried, more...), fallback
}

// constant is the JSON of a literal, or of a local value that is one.
func (f *folder) constant(expr hclsyntax.Expression) string {
	if expr == nil {
		return ""
	}
	return literalJSON(cmp.Or(f.local(expr), expr))
}

// splitKey cuts "each.value.timeouts.create" after its subject and after its key.
func splitKey(reference string) (subject, key string, deeper bool) {
	parts := strings.Split(reference, ".")
	n := 1
	if parts[0] == "each" || parts[0] == "var" {
		n = 2
	}
	if len(parts) <= n {
		return "", "", false
	}
	return strings.Join(parts[:n], "."), parts[n], len(parts) > n+1
}

// dotted writes a reference as a.b.c, with an empty part for a numeric index.
// It is empty for any other expression.
func dotted(expr hclsyntax.Expression) string {
	reference, ok := expr.(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return ""
	}
	parts := make([]string, len(reference.Traversal))
	for i, step := range reference.Traversal {
		switch s := step.(type) {
		case hcl.TraverseRoot:
			parts[i] = s.Name
		case hcl.TraverseAttr:
			parts[i] = s.Name
		case hcl.TraverseIndex:
			if s.Key.Type() == cty.String {
				parts[i] = s.Key.AsString()
			}
		}
	}
	return strings.Join(parts, ".")
}

// expressions lists every expression of a body in source order, outer before inner.
func expressions(body *hclsyntax.Body) []hclsyntax.Expression {
	var all []hclsyntax.Expression
	_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics {
		if expr, ok := node.(hclsyntax.Expression); ok {
			all = append(all, expr)
		}
		return nil
	})
	slices.SortStableFunc(all, func(a, b hclsyntax.Expression) int { return a.Range().Start.Byte - b.Range().Start.Byte })
	return all
}
