package model

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// IsRootDefault reports whether v is written as the default of a variable of the root, so that whoever runs Terraform
// can override it out of sight.
func (m *Model) IsRootDefault(v value.Value) bool {
	origin := v.Origin()
	for _, variable := range m.Config.Root.Code.Variables {
		if origin != nil && variable.Range().Overlaps(origin.Range) {
			return true
		}
	}
	return false
}

// IsRun reports whether Terraform is run in the root's folder, which may otherwise be a module for others to call.
func (m *Model) IsRun() bool {
	return len(m.Config.Providers()) > 0 || m.Config.Root.Code.HasBackend() || m.Config.Inputs.Unit != ""
}

// KeepAsText returns the changes that make each variable through which v passes take it as a string, not a number.
func (m *Model) KeepAsText(v value.Value) []edit.Change {
	var changes []edit.Change
	for site := v.Site(); site != nil; site = site.From {
		if site.Expr == nil || site.Home == nil || site.Home.Standalone {
			continue
		}
		for _, module := range m.Config.Modules() {
			if module.Address() == site.Home.Module {
				changes = append(changes, retypeNumbers(module, site.Expr)...)
			}
		}
	}
	return changes
}

func retypeNumbers(module *eval.Module, expr hclsyntax.Expression) []edit.Change {
	var changes []edit.Change
	for _, reference := range expr.Variables() {
		var names []string
		for _, step := range reference {
			if attribute, ok := step.(hcl.TraverseAttr); ok {
				names = append(names, attribute.Name)
			}
		}
		if reference.RootName() != "var" || len(names) == 0 || module.Code.Variables[names[0]] == nil {
			continue
		}
		if declared := module.Code.Variables[names[0]].Body.Attributes["type"]; declared != nil {
			if number := numberIn(declared.Expr, names[len(names)-1]); number != nil {
				changes = append(changes, edit.Bytes(module.Site(number).Home.Read(number.Range().Filename), number.Range(), "string"))
			}
		}
	}
	return changes
}

// numberIn returns the keyword "number" that gives a type's leaf its type, or nil. In an object that is the field.
func numberIn(declared hclsyntax.Expression, field string) hclsyntax.Expression {
	switch e := declared.(type) {
	case *hclsyntax.FunctionCallExpr:
		if len(e.Args) > 0 {
			return numberIn(e.Args[0], field)
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range e.Items {
			if name, _ := terraform.KeyName(item.KeyExpr); name == field {
				return numberIn(item.ValueExpr, field)
			}
		}
	}
	if hcl.ExprAsKeyword(declared) == "number" {
		return declared
	}
	return nil
}
