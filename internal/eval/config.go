// Package eval evaluates a root module as far as that is possible before a plan.
//
// Load returns a Config, which lists the instances of resources, data sources and module calls as Objects. Nothing is
// evaluated until it is asked for, and then only once. A Scope evaluates files that belong to no module, such as var
// files. Neither is safe for concurrent use, but the values that they return are.
package eval

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Inputs are what one environment gives a root.
type Inputs struct {
	Variables map[string]value.Value
	// Open is true when inputs that could not be read may set any other variable.
	Open bool
	// OneOfSeveral is true when the root has other environments, in which its variables may have other values.
	OneOfSeveral bool
	// Workspace is empty when it is unknown.
	Workspace string
	// Unit is the folder of the Terragrunt unit that gives the inputs, if one does. Terragrunt passes inputs as
	// environment variables, so Terraform ignores any that the module does not declare.
	Unit string
	// Generated is true when Terragrunt may write more configuration, such as providers, into the root.
	Generated bool
	// Repinned is true when what it writes may override or replace the root's own version constraints.
	Repinned bool
	// Remote is set when the unit runs a module that is out of sight.
	Remote *Remote
}

// Config is one root in one environment.
type Config struct {
	Root   *Module
	Inputs Inputs

	*run
	modules []*Module
	written []*Module
	byType  map[string][]declaration
	moves   []move
}

// declaration is a block in one instance of its module.
type declaration struct {
	module *Module
	block  *hclsyntax.Block
}

// Load prepares the root module in dir. It evaluates nothing yet.
func Load(ctx context.Context, tree *terraform.Tree, dir string, inputs Inputs) *Config {
	if inputs.Remote != nil {
		return loadRemote(ctx, tree, dir, inputs)
	}
	code := tree.Module(dir)
	if code == nil {
		code = &terraform.Module{Dir: dir}
	}
	return LoadModule(ctx, tree, code, inputs)
}

// LoadModule is Load for a root that is not a folder of the tree.
func LoadModule(ctx context.Context, tree *terraform.Tree, code *terraform.Module, inputs Inputs) *Config {
	c := &Config{Inputs: inputs, run: newRun(ctx, tree, code.Dir)}
	c.Root = c.newModule(code, nil)
	return c
}

// Tree returns the commit that the root is part of.
func (c *Config) Tree() *terraform.Tree { return c.tree }

// Lock returns the providers that the root's lock file pins. A Terragrunt unit keeps its own.
func (c *Config) Lock() []terraform.LockedProvider {
	if locked := c.tree.Lock(cmp.Or(c.Inputs.Unit, c.dir)); locked != nil {
		return locked
	}
	return c.tree.Lock(c.dir)
}

// Modules returns the root and every instance of a local module, parents first.
func (c *Config) Modules() []*Module {
	if c.modules == nil {
		c.modules = c.Root.descendants((*Module).Instances)
	}
	return c.modules
}

// Incomplete reports whether some code of the root could not be read, so that it may declare more than is listed.
func (c *Config) Incomplete() bool {
	return slices.ContainsFunc(c.Modules(), func(m *Module) bool { return m.Code.Incomplete }) || len(c.limits) > 0
}

// Types returns the types that have a block, sorted. That of a data source starts with "data.".
func (c *Config) Types() []string { return slices.Sorted(maps.Keys(c.declarations())) }

// Objects returns the instances of the given types that exist or may exist.
func (c *Config) Objects(types ...string) []*Object {
	var objects []*Object
	for _, name := range types {
		for _, d := range c.declarations()[name] {
			objects = append(objects, d.module.expand(d.block).objects...)
		}
	}
	return objects
}

// Calls returns the instances of every module call whose code is out of sight.
func (c *Config) Calls() []*Object {
	var calls []*Object
	for _, m := range c.Modules() {
		for _, call := range m.Code.Calls {
			for _, o := range m.expand(call.Block).objects {
				if o.Child() == nil {
					calls = append(calls, o)
				}
			}
		}
	}
	return calls
}

func (c *Config) declarations() map[string][]declaration {
	if c.byType == nil {
		c.byType = map[string][]declaration{}
		for _, m := range c.Modules() {
			for _, block := range m.Code.Resources {
				name := typeOf(block)
				c.byType[name] = append(c.byType[name], declaration{m, block})
			}
		}
	}
	return c.byType
}

func typeOf(block *hclsyntax.Block) string {
	switch block.Type {
	case "resource":
		return block.Labels[0]
	case "module":
		return "module"
	}
	return block.Type + "." + block.Labels[0]
}
