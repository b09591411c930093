package usage

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
)

// How far an expression is from the outputs of a call: each selection goes one level down.
const (
	unrelated = iota - 1
	atOutputs
	atInstances
)

// outputStep returns the step of a reference or a selection that names an output of the call, or nil.
func (u use) outputStep(call *eval.Object) hcl.Traverser {
	level, steps := u.start(u.expr, call)
	if level >= atOutputs && level < len(steps) {
		return steps[level]
	}
	return nil
}

// level returns what an expression is to the call: its instances, one instance's outputs, or neither.
func (u use) level(expr hclsyntax.Expression, call *eval.Object) int {
	level, steps := u.start(expr, call)
	return level - len(steps)
}

// start returns the level from which an expression selects, and the steps that it takes from there.
func (u use) start(expr hclsyntax.Expression, call *eval.Object) (int, hcl.Traversal) {
	switch e := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return u.named(e.Traversal, call)
	case *hclsyntax.RelativeTraversalExpr:
		return u.level(e.Source, call), e.Traversal
	case *hclsyntax.IndexExpr:
		return u.level(e.Collection, call) - 1, nil
	case *hclsyntax.ParenthesesExpr:
		return u.level(e.Expression, call), nil
	case *hclsyntax.FunctionCallExpr:
		if len(e.Args) == 1 && u.level(e.Args[0], call) == atInstances {
			if level, ok := map[string]int{"one": atOutputs, "values": atInstances}[e.Name]; ok {
				return level, nil
			}
		}
	case *hclsyntax.AnonSymbolExpr:
		for _, node := range u.around {
			// A splat takes a lone object for a list of one.
			if splat, ok := node.(*hclsyntax.SplatExpr); ok && splat.Item == e {
				return min(u.level(splat.Source, call), atOutputs), nil
			}
		}
	}
	return unrelated, nil
}

// named is start for a reference: to the call itself, or to the variable of a for expression over its instances.
func (u use) named(reference hcl.Traversal, call *eval.Object) (int, hcl.Traversal) {
	if block, rest := u.module.Referred(reference); block == call.Block && call.Repeated() {
		return atInstances, rest
	} else if block == call.Block {
		return atOutputs, rest
	}
	for i, node := range slices.Backward(u.around) {
		loop, ok := node.(*hclsyntax.ForExpr)
		if ok && loop.ValVar == reference.RootName() && !loop.CollExpr.Range().Overlaps(reference.SourceRange()) {
			return use{u.expr, u.module, u.around[:i]}.level(loop.CollExpr, call) - 1, reference[1:]
		}
	}
	return unrelated, nil
}
