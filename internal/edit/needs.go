package edit

import (
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// needs is what a piece of code asks of the place where it is written.
type needs struct {
	// functions and names are true when it calls a function, and when it refers to something of a module.
	functions, names bool
	// instance is true when it refers to each, count or self, which only a block with instances has.
	instance bool
	// malformed is true when no place will do.
	malformed bool
}

// needsOf returns the needs of an expression. What the expression that it replaces referred to is known to be there.
func needsOf(code string, replaced *value.Site) needs {
	src := []byte(code + "\n")
	expr, err := terraform.ParseExpression(src, "")
	if err != nil {
		return needs{malformed: true}
	}
	var present []string
	if replaced != nil && replaced.Expr != nil {
		for _, traversal := range replaced.Expr.Variables() {
			present = append(present, referent(traversal))
		}
	}
	var n needs
	n.add(expr, present)
	return n
}

// needsOfBlocks returns the needs of code that consists of blocks.
func needsOfBlocks(code string) needs {
	body := terraform.Parse("", []byte(code+"\n")).Body
	n := needs{malformed: body == nil || len(body.Blocks) == 0}
	if body != nil {
		_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics {
			if attribute, ok := node.(*hclsyntax.Attribute); ok {
				n.add(attribute.Expr, nil)
			}
			return nil
		})
	}
	return n
}

func (n *needs) add(expr hclsyntax.Expression, present []string) {
	for _, traversal := range expr.Variables() {
		if !slices.Contains(present, referent(traversal)) {
			n.names = true
			n.instance = n.instance || slices.Contains([]string{"each", "count", "self"}, traversal.RootName())
		}
	}
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		_, calls := node.(*hclsyntax.FunctionCallExpr)
		n.functions = n.functions || calls
		return nil
	})
}

// referent returns the part of a reference that names a variable, a local or a block.
func referent(traversal hcl.Traversal) string {
	name, steps := traversal.RootName(), 2
	if name == "data" {
		steps = 3
	}
	for _, step := range traversal[1:min(steps, len(traversal))] {
		if attribute, ok := step.(hcl.TraverseAttr); ok {
			name += "." + attribute.Name
		}
	}
	return name
}

// fits reports whether the step's code means at its place what it was meant to.
func (s step) fits(f *file) bool {
	if s.needs == (needs{}) || s.needs.malformed {
		return !s.needs.malformed
	}
	top := f.topBlock(s.at.Range.Start.Byte)
	if path.Ext(f.path) == ".tfvars" || top != nil && (top.Type == "variable" || top.Type == "terraform") {
		return false
	}
	if s.needs.instance && (top == nil || top.Body.Attributes["for_each"] == nil && top.Body.Attributes["count"] == nil) {
		return false
	}
	return !s.needs.names || s.module != nil && !s.at.Home.Standalone && s.at.Home.Module == s.module.Address()
}
