package edit

import (
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// snippet is code that a step writes. The zero snippet fits anywhere.
type snippet struct {
	code string
	// blocks is true of code that consists of blocks, and false of an expression.
	blocks bool
	// replaces is the expression that it stands in for. What that refers to is known to be there.
	replaces *value.Site
	// placed is true when the step itself sees to the place, so that the code need only be well formed.
	placed bool
}

func expression(code string, replaces *value.Site) snippet {
	return snippet{code: code + "\n", replaces: replaces}
}

func blocks(code string) snippet { return snippet{code: code + "\n", blocks: true} }

func (s snippet) wellFormed() snippet {
	s.placed = true
	return s
}

// needs is what a snippet asks of the place where it is written.
type needs struct {
	// functions and names are true when it calls a function, and when it refers to something of a module.
	functions, names bool
	// instance is true when it refers to each, count or self, which only a block with instances has.
	instance bool
}

// needs reports false if the code is malformed.
func (s snippet) needs() (n needs, ok bool) {
	if s.blocks {
		return needsOfBlocks(s.code)
	}
	expr, err := terraform.ParseExpression([]byte(s.code), "")
	if err != nil {
		return n, false
	}
	var present []string
	if s.replaces != nil && s.replaces.Expr != nil {
		for _, traversal := range s.replaces.Expr.Variables() {
			present = append(present, referent(traversal))
		}
	}
	n.add(expr, present)
	return n, true
}

func needsOfBlocks(code string) (n needs, ok bool) {
	body := terraform.Parse("", []byte(code)).Body
	if body == nil || len(body.Blocks) == 0 {
		return n, false
	}
	_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics {
		if attribute, ok := node.(*hclsyntax.Attribute); ok {
			n.add(attribute.Expr, nil)
		}
		return nil
	})
	return n, true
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
	if s.writes == (snippet{}) {
		return true
	}
	n, ok := s.writes.needs()
	if !ok || n == (needs{}) || s.writes.placed {
		return ok
	}
	top := f.topBlock(s.at.Range.Start.Byte)
	if path.Ext(f.path) == ".tfvars" || top != nil && (top.Type == "variable" || top.Type == "terraform") {
		return false
	}
	if n.instance && (top == nil || top.Body.Attributes["for_each"] == nil && top.Body.Attributes["count"] == nil) {
		return false
	}
	return !n.names || s.module != nil && !s.at.Home.Standalone && s.at.Home.Module == s.module.Address()
}
