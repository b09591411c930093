package eval

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/terraform"
)

// Dependency is one edge of Terraform's graph, with the locals, variables and outputs on its way followed.
type Dependency struct {
	Object *Object
	// Output is the output that is read of a module out of sight. It is empty when the whole object is waited for.
	Output string
}

// Reads returns what the object waits for directly: what the named arguments refer to (all of them, if none is
// named), its count, for_each and depends_on, those of the calls around it, and a resource's provider block.
// Like Terraform, it goes by the references in the code and not by values.
func (o *Object) Reads(arguments ...string) []Dependency {
	w := &walk{seen: map[visit]bool{}}
	if len(arguments) == 0 {
		w.body(o.Module, o.Block.Body)
	}
	w.arguments(o.Module, o.Block.Body, arguments...)
	for _, around := range append(o.Callers(), o) {
		w.arguments(around.Module, around.Block.Body, "count", "for_each", "depends_on")
	}
	if o.Block.Type == "resource" || o.Block.Type == "data" {
		name, _, _ := strings.Cut(o.Block.Labels[0], "_")
		if provider := o.Provider(name).Config; provider != nil {
			w.found = append(w.found, Dependency{Object: provider})
		}
	}
	slices.SortFunc(w.found, func(a, b Dependency) int {
		return cmp.Or(cmp.Compare(a.Object.address, b.Object.address), cmp.Compare(a.Output, b.Output))
	})
	return slices.Compact(w.found)
}

type visit struct {
	module *Module
	name   string
}

// walk follows references with a queue, since a chain of locals may be longer than the stack.
type walk struct {
	seen    map[visit]bool
	found   []Dependency
	queue   []func()
	running bool
}

func (w *walk) once(m *Module, name string, follow func()) {
	if w.seen[visit{m, name}] {
		return
	}
	w.seen[visit{m, name}] = true
	if w.queue = append(w.queue, follow); w.running {
		return
	}
	for w.running = true; len(w.queue) > 0; {
		next := w.queue[0]
		w.queue = w.queue[1:]
		next()
	}
	w.running = false
}

func (w *walk) body(m *Module, body *hclsyntax.Body) {
	w.arguments(m, body, slices.Collect(maps.Keys(body.Attributes))...)
	for _, block := range body.Blocks {
		w.body(m, block.Body)
	}
}

func (w *walk) arguments(m *Module, body *hclsyntax.Body, names ...string) {
	for _, name := range names {
		attribute := body.Attributes[name]
		if attribute == nil {
			continue
		}
		w.expression(m, attribute.Expr)
		if list, ok := attribute.Expr.(*hclsyntax.TupleConsExpr); ok && name == "depends_on" {
			w.quoted(m, list)
		}
	}
}

// expression goes through plain data itself, which is most of any block and which HCL's own walk is slow over.
func (w *walk) expression(m *Module, expr hclsyntax.Expression) {
	var parts []hclsyntax.Expression
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
	case *hclsyntax.ScopeTraversalExpr:
		w.reference(m, e.Traversal)
	case *hclsyntax.TemplateExpr:
		parts = e.Parts
	case *hclsyntax.TupleConsExpr:
		parts = e.Exprs
	case *hclsyntax.ObjectConsExpr:
		for _, item := range e.Items {
			if _, plain := terraform.KeyName(item.KeyExpr); !plain {
				w.expression(m, item.KeyExpr)
			}
			w.expression(m, item.ValueExpr)
		}
	default:
		for _, traversal := range expr.Variables() {
			w.reference(m, traversal)
		}
	}
	for _, part := range parts {
		w.expression(m, part)
	}
}

// quoted follows the references that old code lists in quotes.
func (w *walk) quoted(m *Module, list *hclsyntax.TupleConsExpr) {
	for _, item := range list.Exprs {
		text, _ := terraform.StringLiteral(item)
		if traversal, diagnostics := hclsyntax.ParseTraversalAbs([]byte(text), "", hcl.InitialPos); !diagnostics.HasErrors() {
			w.reference(m, traversal)
		}
	}
}

func (w *walk) reference(m *Module, traversal hcl.Traversal) {
	name := stepName(traversal, 1)
	if root := traversal.RootName(); root == "var" && m.Call != nil {
		w.once(m, "var."+name, func() { w.arguments(m.Call.Module, m.Call.Block.Body, name) })
	} else if local := m.Code.Locals[name]; root == "local" && local != nil {
		w.once(m, "local."+name, func() { w.expression(m, local.Expr) })
	} else if block, rest := m.Referred(traversal); block != nil {
		w.block(m, block, outputOf(block, rest))
	}
}

// outputOf returns the output that the steps after a module's name read, or "".
func outputOf(block *hclsyntax.Block, steps hcl.Traversal) string {
	for _, step := range steps {
		if attribute, ok := step.(hcl.TraverseAttr); ok && block.Type == "module" {
			return attribute.Name
		}
	}
	return ""
}

func (w *walk) block(m *Module, block *hclsyntax.Block, output string) {
	w.once(m, terraform.Address(block)+"."+output, func() {
		instances := m.expand(block).objects
		if len(instances) == 0 {
			// A block with no instance still orders what lies before and after it.
			w.body(m, block.Body)
		}
		for _, o := range instances {
			if child := o.Child(); child != nil {
				w.arguments(m, block.Body, "count", "for_each", "depends_on")
				w.module(child, output)
			} else {
				w.found = append(w.found, Dependency{o, output})
			}
		}
	})
}

func (w *walk) module(m *Module, output string) {
	if block := m.Code.Outputs[output]; block != nil {
		w.body(m, block.Body)
		return
	}
	for _, block := range m.Code.Outputs {
		w.body(m, block.Body)
	}
	for _, block := range m.Code.Resources {
		w.block(m, block, "")
	}
	for _, call := range m.Code.Calls {
		w.block(m, call.Block, "")
	}
}
