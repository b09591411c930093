package eval

import (
	"context"
	"path/filepath"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Scope is what the names in an expression mean.
type Scope struct {
	*run
	*setting
	bound *binding
}

// setting is the part of a scope that holds throughout one module instance, file or template.
type setting struct {
	home *value.Home
	// module is nil outside a module, where names resolves every name instead.
	module    *Module
	names     func(name string) (value.Value, bool)
	functions map[string]Function
	// anchor stands in for every site in a template that is not a file, since its ranges mean nothing.
	anchor *value.Site
}

// binding is a name that a for, a dynamic block, count or for_each introduces.
type binding struct {
	name  string
	value value.Value
	outer *binding
}

// Function is a function that a stand-alone scope has beside Terraform's own.
type Function func(args []value.Value) value.Value

// NewScope returns a scope for a file that belongs to no module. Paths are relative to dir. A name that names does
// not know is unknown. Both names and functions may be nil.
func NewScope(ctx context.Context, tree *terraform.Tree, dir string, names func(string) (value.Value, bool), functions map[string]Function) Scope {
	r := newRun(ctx, tree, dir)
	return Scope{run: r, setting: &setting{home: r.newHome("", true), names: names, functions: functions}}
}

func (s Scope) bind(name string, v value.Value) Scope {
	s.bound = &binding{name, v, s.bound}
	return s
}

// resolve returns the value that the start of a traversal names, and the steps that remain.
func (s Scope) resolve(traversal hcl.Traversal) (value.Value, hcl.Traversal) {
	root := traversal.RootName()
	for b := s.bound; b != nil; b = b.outer {
		if b.name == root {
			return b.value, traversal[1:]
		}
	}
	if s.names != nil {
		if v, ok := s.names(root); ok {
			return v, traversal[1:]
		}
	}
	if s.module == nil {
		return value.Fresh(root + " is not declared"), traversal[1:]
	}
	return s.module.resolve(traversal)
}

func (m *Module) resolve(traversal hcl.Traversal) (value.Value, hcl.Traversal) {
	name, rest := stepName(traversal, 1), traversal[min(2, len(traversal)):]
	switch traversal.RootName() {
	case "var":
		return m.Variable(name), rest
	case "local":
		return m.Local(name), rest
	case "path":
		return m.path(name), rest
	case "terraform":
		if name == "workspace" && m.config.Inputs.Workspace != "" {
			return value.NewString(m.config.Inputs.Workspace), rest
		}
		return value.Computed("terraform." + name).WithShape(value.Shape{Type: value.StringType, NotNull: true, NotEmpty: true}), rest
	}
	block, rest := m.Referred(traversal)
	if block == nil {
		return m.undeclared(traversal.RootName() + "." + name), nil
	}
	return m.expand(block).value, rest
}

// Referred returns the resource, data or module block that a traversal starts with, or nil, and the steps after it.
func (m *Module) Referred(traversal hcl.Traversal) (*hclsyntax.Block, hcl.Traversal) {
	name, steps := traversal.RootName()+"."+stepName(traversal, 1), 2
	if traversal.RootName() == "data" {
		name, steps = name+"."+stepName(traversal, 2), 3
	}
	return m.Block(name), traversal[min(steps, len(traversal)):]
}

// stepName returns the name that one step of a traversal selects, or "".
func stepName(traversal hcl.Traversal, i int) string {
	if i >= len(traversal) {
		return ""
	}
	if attribute, ok := traversal[i].(hcl.TraverseAttr); ok {
		return attribute.Name
	}
	name, _ := stepKey(traversal[i]).Text()
	return name
}

func stepKey(step hcl.Traverser) value.Value {
	switch step := step.(type) {
	case hcl.TraverseRoot:
		return value.NewString(step.Name)
	case hcl.TraverseAttr:
		return value.NewString(step.Name)
	case hcl.TraverseIndex:
		return value.FromCty(step.Key)
	}
	return value.Fresh("a splat")
}

func (m *Module) path(name string) value.Value {
	switch name {
	case "root":
		return value.NewString(".")
	case "module":
		if relative, err := filepath.Rel(m.config.dir, m.Code.Dir); err == nil {
			return value.NewString(filepath.ToSlash(relative))
		}
	}
	return value.Computed("path." + name)
}
