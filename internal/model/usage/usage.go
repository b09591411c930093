// Package usage finds where a root's own code uses something: an output of a module call, a key of an object, a value
// that is built into text. It walks syntax, so it also sees what no rule has had evaluated.
package usage

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// use is an expression, with the code around it.
type use struct {
	expr   hclsyntax.Expression
	module *eval.Module
	// around holds the nodes that hold it, outermost first. The first is a block, or the argument of a local.
	around []hclsyntax.Node
}

func (u use) parent() hclsyntax.Node { return u.around[len(u.around)-1] }

// usesAmong returns the expressions that keep accepts in some parts of a module, in the order of the code.
func usesAmong(m *eval.Module, parts []hclsyntax.Node, keep func(use) bool) []use {
	w := &walker{module: m, keep: keep}
	for _, part := range parts {
		_ = hclsyntax.Walk(part, w)
	}
	slices.SortFunc(w.found, func(a, b use) int {
		first, second := a.expr.Range(), b.expr.Range()
		return cmp.Or(cmp.Compare(first.Filename, second.Filename), first.Start.Byte-second.Start.Byte)
	})
	return w.found
}

type walker struct {
	module *eval.Module
	keep   func(use) bool
	stack  []hclsyntax.Node
	found  []use
}

func (w *walker) Enter(node hclsyntax.Node) hcl.Diagnostics {
	if expr, ok := node.(hclsyntax.Expression); ok && w.keep(use{expr, w.module, w.stack}) {
		w.found = append(w.found, use{expr, w.module, slices.Clone(w.stack)})
	}
	w.stack = append(w.stack, node)
	return nil
}

func (w *walker) Exit(hclsyntax.Node) hcl.Diagnostics {
	w.stack = w.stack[:len(w.stack)-1]
	return nil
}

// fails says whether an error in the expression stops Terraform. It does not inside try or can, in a branch that is
// not taken, or in depends_on, which holds addresses. In a loop it does for certain only if that has a turn.
func (u use) fails() value.Truth {
	return value.All(u.around, func(node hclsyntax.Node) value.Truth {
		switch node := node.(type) {
		case *hclsyntax.Attribute:
			return value.TruthOf(node.Name != "depends_on")
		case *hclsyntax.FunctionCallExpr:
			return value.TruthOf(node.Name != "try" && node.Name != "can")
		case *hclsyntax.ConditionalExpr:
			return u.isChosen(node)
		case *hclsyntax.ForExpr:
			return u.isLooped(node.CollExpr, node.CondExpr != nil)
		case *hclsyntax.Block:
			if each := node.Body.Attributes["for_each"]; node.Type == "dynamic" && each != nil {
				return u.isLooped(each.Expr, false)
			}
		}
		return value.Yes
	})
}

func (u use) isIn(outer hclsyntax.Expression) bool { return outer.Range().Overlaps(u.expr.Range()) }

// isChosen says whether a conditional around the expression evaluates it.
func (u use) isChosen(choice *hclsyntax.ConditionalExpr) value.Truth {
	switch {
	case u.isIn(choice.TrueResult):
		return u.module.Scope().Eval(choice.Condition).Truth()
	case u.isIn(choice.FalseResult):
		return u.module.Scope().Eval(choice.Condition).Truth().Not()
	}
	return value.Yes
}

// isLooped says whether a loop around the expression evaluates it. It is never No, since validation can evaluate the
// body of a loop that has no turn.
func (u use) isLooped(collection hclsyntax.Expression, filtered bool) value.Truth {
	if u.isIn(collection) || !filtered && u.module.Scope().Eval(collection).IsEmpty() == value.No {
		return value.Yes
	}
	return value.Maybe
}

// holder returns the address of the block or the local that holds the expression.
func (u use) holder() string {
	if local, ok := u.around[0].(*hclsyntax.Attribute); ok {
		return u.module.Qualify("local." + local.Name)
	}
	block, _ := u.around[0].(*hclsyntax.Block)
	return u.module.Qualify(terraform.Address(block))
}

// stepName returns the attribute or the key that a step selects, or "".
func stepName(step hcl.Traverser) string {
	switch step := step.(type) {
	case hcl.TraverseAttr:
		return step.Name
	case hcl.TraverseIndex:
		name, _ := value.FromCty(step.Key).Text()
		return name
	}
	return ""
}

// stepsOf returns the steps of a reference or a selection.
func stepsOf(expr hclsyntax.Expression) hcl.Traversal {
	switch expr := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return expr.Traversal
	case *hclsyntax.RelativeTraversalExpr:
		return expr.Traversal
	}
	return nil
}
