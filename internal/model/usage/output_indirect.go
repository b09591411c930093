package usage

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// passedWhole reports whether a reader hands on the call itself rather than one of its outputs.
func passedWhole(call *eval.Object, readers []hclsyntax.Node) bool {
	return slices.ContainsFunc(usesAmong(call.Module, readers, func(u use) bool { return u.level(u.expr, call) >= atOutputs }), func(u use) bool {
		switch u.parent().(type) {
		case *hclsyntax.IndexExpr, *hclsyntax.RelativeTraversalExpr, *hclsyntax.SplatExpr:
			return false
		}
		return u.fails() != value.No
	})
}

// indirectReads returns the reads of wanted outputs through each.value, a local, a variable or another module's output.
// It follows values, where outputStep follows syntax.
func (x *Outputs) indirectReads(call *eval.Object, wanted func(output string) bool) []OutputRead {
	isWanted := func(step hcl.Traverser) bool { return wanted(stepName(step)) }
	mayRead := func(u use) bool { return slices.ContainsFunc(stepsOf(u.expr), isWanted) && u.outputStep(call) == nil }
	var reads []OutputRead
	seen := map[hclsyntax.Expression]bool{}
	for _, module := range x.config.Modules() {
		for _, u := range usesAmong(module, partsOf(module.Code), mayRead) {
			for i, step := range stepsOf(u.expr) {
				if !seen[u.expr] && isWanted(step) && !u.isConverted() && u.reaches(upTo(u.expr, i), call) {
					seen[u.expr], reads = true, append(reads, u.read(step))
				}
			}
		}
	}
	return reads
}

// upTo returns a reference or a selection with only its first steps.
func upTo(expr hclsyntax.Expression, steps int) hclsyntax.Expression {
	if selection, ok := expr.(*hclsyntax.RelativeTraversalExpr); ok {
		return &hclsyntax.RelativeTraversalExpr{Source: selection.Source, Traversal: selection.Traversal[:steps], SrcRange: expr.Range()}
	}
	return &hclsyntax.ScopeTraversalExpr{Traversal: stepsOf(expr)[:steps], SrcRange: expr.Range()}
}

// reaches reports whether expr, written where u is, gives an instance of the call.
func (u use) reaches(expr hclsyntax.Expression, call *eval.Object) bool {
	scope := u.module.Scope()
	if block, ok := u.around[0].(*hclsyntax.Block); ok && u.module.Block(terraform.Address(block)) == block {
		scope = u.module.Written(block)[0].Scope()
	}
	instance, _ := eval.Referent(scope.Eval(expr), func(o *eval.Object, attribute string) bool { return o.Block == call.Block && attribute == "" })
	return instance != nil
}

// isConverted reports whether the expression reads a variable whose type can supply an attribute that the call lacks.
func (u use) isConverted() bool {
	return slices.ContainsFunc(u.expr.Variables(), func(reference hcl.Traversal) bool {
		if reference.RootName() != "var" || len(reference) < 2 {
			return false
		}
		variable := u.module.Code.Variables[stepName(reference[1])]
		return variable != nil && variable.Body.Attributes["type"] != nil && hcl.ExprAsKeyword(variable.Body.Attributes["type"].Expr) != "any"
	})
}
