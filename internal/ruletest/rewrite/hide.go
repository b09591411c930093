package rewrite

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/ruletest"
)

// Hidden is a root in which one constant has become a variable with no value.
type Hidden struct {
	// Code is the constant, with its place.
	Code  string
	Files func() ruletest.Files
}

// Hide returns one root for each constant in the arguments of a root's blocks.
func Hide(files ruletest.Files) []Hidden {
	root, _ := parseRoot(files)
	var all []Hidden
	for _, f := range root {
		var visit func(hclsyntax.Expression)
		visit = func(expr hclsyntax.Expression) {
			if constant(expr) {
				all = append(all, Hidden{expr.Range().String() + " " + f.source(expr.Range()), func() ruletest.Files {
					return files.With(ruletest.Files{f.name: f.with([]edit.Edit{replace(expr.Range(), "var.hidden")}) + "\nvariable \"hidden\" {}\n"})
				}})
			}
			for _, member := range members(expr) {
				visit(member)
			}
		}
		for _, block := range f.body.Blocks {
			if slices.Contains([]string{"resource", "data", "module", "provider", "locals"}, block.Type) {
				arguments(block, visit)
			}
		}
	}
	return all
}
