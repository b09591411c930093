package model

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// WriteAsText writes a string for v, and has each variable through which it passes take it as one, not as a number.
func (m *Model) WriteAsText(v value.Value, text string) edit.Change {
	var changes []edit.Change
	for site := v.Site(); site != nil; site = site.From {
		if site.Expr == nil || site.Home == nil || site.Home.Standalone {
			continue
		}
		for _, reference := range site.Expr.Variables() {
			changes = append(changes, retypeNumbers(m.moduleAt(site), reference)...)
		}
	}
	if quote := edit.SetString(v, text); quote.Possible() {
		changes = append(changes, quote)
	}
	return edit.All(changes...)
}

// ReadInKubernetes reports whether a chart or a Kubernetes object reads the place where v is written.
func (m *Model) ReadInKubernetes(v value.Value) bool { return m.readBy(v, inKubernetes) }

// retypeNumbers makes a string of the number that a reference reads. One to a local or to an element of a loop does not
// name its variable, so it goes by the field's name in all of them.
func retypeNumbers(module *eval.Module, reference hcl.Traversal) []edit.Change {
	steps := strings.Split(eval.Dotted(reference), ".")
	if len(steps) < 3 && (steps[0] == "local" || steps[0] == "each") {
		return nil // It names no field.
	}
	var changes []edit.Change
	for _, name := range slices.Sorted(maps.Keys(module.Code.Variables)) {
		declared, named := module.Code.Variables[name].Body.Attributes["type"], len(steps) > 1 && steps[0] == "var" && steps[1] == name
		if declared == nil || steps[0] == "var" && !named {
			continue
		}
		if number := numberIn(declared.Expr, steps[len(steps)-1], named); number != nil {
			changes = append(changes, edit.Bytes(module.Site(number).Home.Read(number.Range().Filename), number.Range(), "string"))
		}
	}
	return changes
}

// numberIn returns the keyword "number" that is the type of a field, or nil. With whole, it may be the type itself or
// that of its elements.
func numberIn(declared hclsyntax.Expression, field string, whole bool) hclsyntax.Expression {
	switch e := declared.(type) {
	case *hclsyntax.FunctionCallExpr:
		if len(e.Args) > 0 {
			return numberIn(e.Args[0], field, whole)
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range e.Items {
			if name, _ := terraform.KeyName(item.KeyExpr); name == field {
				return numberIn(item.ValueExpr, field, true)
			}
		}
	}
	if whole && hcl.ExprAsKeyword(declared) == "number" {
		return declared
	}
	return nil
}
