package model

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// OffByDefault reports whether a variable that defaults to false decides if the thing, or a module around it, is
// made. That is how people hold something back for a second apply.
func (e *Entity) OffByDefault() bool {
	for _, o := range withCallers(e.Object) {
		for _, argument := range []string{"count", "for_each"} {
			if repeat := o.Block.Body.Attributes[argument]; repeat != nil && readsOffSwitch(o.Module, repeat.Expr, map[string]bool{}) {
				return true
			}
		}
	}
	return false
}

func readsOffSwitch(m *eval.Module, expr hclsyntax.Expression, seen map[string]bool) bool {
	for _, traversal := range expr.Variables() {
		root, name, _ := strings.Cut(eval.Dotted(traversal[:min(2, len(traversal))]), ".")
		if local := m.Code.Locals[name]; root == "local" && local != nil && !seen[name] {
			if seen[name] = true; readsOffSwitch(m, local.Expr, seen) {
				return true
			}
		}
		if variable := m.Code.Variables[name]; root == "var" && variable != nil && m.Scope().Body(variable).Get("default").Is("false") == value.Yes {
			return true
		}
		if root == "var" && m.Call != nil && !seen["var."+name] {
			seen["var."+name] = true
			if given := m.Call.Block.Body.Attributes[name]; given != nil && readsOffSwitch(m.Call.Module, given.Expr, map[string]bool{}) {
				return true
			}
		}
	}
	return false
}
