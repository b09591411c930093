package eval

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Module is one instance of the root or of a local module.
type Module struct {
	Code *terraform.Module
	// Call is nil for the root.
	Call *Object

	config                     *Config
	scope                      Scope
	variables, locals, outputs map[string]*memo
	blocks                     map[string]*hclsyntax.Block
	expansions                 map[*hclsyntax.Block]*expansion
}

func (c *Config) newModule(code *terraform.Module, call *Object) *Module {
	m := &Module{
		Code: code, Call: call, config: c,
		variables: map[string]*memo{}, locals: map[string]*memo{}, outputs: map[string]*memo{},
		expansions: map[*hclsyntax.Block]*expansion{},
	}
	m.scope = Scope{run: c.run, setting: &setting{module: m, home: c.newHome(m.Address(), false)}}
	return m
}

// Address returns the address of the instance, which is empty for the root.
func (m *Module) Address() string {
	if m.Call == nil {
		return ""
	}
	return m.Call.Address()
}

// Qualify returns the full address of something in the module.
func (m *Module) Qualify(local string) string {
	if m.Call == nil {
		return local
	}
	return m.Address() + "." + local
}

// Scope returns the scope in which the module's own expressions are evaluated.
func (m *Module) Scope() Scope { return m.scope }

// Block returns the block with a name such as "aws_vpc.main", "data.aws_vpc.main" or "module.vpc", or nil.
func (m *Module) Block(name string) *hclsyntax.Block {
	if m.blocks == nil {
		m.blocks = make(map[string]*hclsyntax.Block, len(m.Code.Resources)+len(m.Code.Calls))
		for _, block := range m.Code.Resources {
			m.blocks[terraform.Address(block)] = block
		}
		for _, call := range m.Code.Calls {
			m.blocks[terraform.Address(call.Block)] = call.Block
		}
	}
	return m.blocks[name]
}

// Instances returns the instances of one of the module's blocks.
func (m *Module) Instances(block *hclsyntax.Block) []*Object { return m.expand(block).objects }

func (m *Module) descendants(instances func(*Module, *hclsyntax.Block) []*Object) []*Module {
	modules := []*Module{m}
	for _, call := range m.Code.Calls {
		if call.Source.Dir == "" {
			continue
		}
		for _, o := range instances(m, call.Block) {
			if child := o.Child(); child != nil {
				modules = append(modules, child.descendants(instances)...)
			}
		}
	}
	return modules
}

// undeclared is the value of a name that the module does not have.
func (m *Module) undeclared(name string) value.Value {
	return value.Fresh(name)
}

// Local returns a local value.
func (m *Module) Local(name string) value.Value {
	attribute := m.Code.Locals[name]
	if attribute == nil {
		return m.undeclared("local." + name)
	}
	return m.config.remember(m.locals, name, func() value.Value { return m.scope.Attribute(attribute) })
}

// Output returns an output value.
func (m *Module) Output(name string) value.Value {
	block := m.Code.Outputs[name]
	if block == nil || block.Body.Attributes["value"] == nil {
		return m.undeclared("output " + name)
	}
	return m.config.remember(m.outputs, name, func() value.Value {
		return m.markSensitive(block, m.scope.Attribute(block.Body.Attributes["value"]))
	})
}

// outputMap is what a reference to the module's call gives. It is lazy so that modules may feed each other.
func (m *Module) outputMap() value.Value {
	if m.Code.Incomplete {
		return m.undeclared("an output")
	}
	names := slices.Collect(maps.Keys(m.Code.Outputs))
	return value.NewLazyMap(value.NewStrings(names...).Elements(), m.Output)
}

// Variable returns an input variable, converted to its type.
func (m *Module) Variable(name string) value.Value {
	block := m.Code.Variables[name]
	if block == nil {
		return m.undeclared("var." + name)
	}
	return m.config.remember(m.variables, name, func() value.Value {
		v := m.input(name, block)
		if constraint := block.Body.Attributes["type"]; constraint != nil {
			v = m.config.noted("var."+name, v.Convert(m.scope.constraint(constraint.Expr)))
		}
		return m.markSensitive(block, v)
	})
}

// input returns the argument for a variable, else its default, else an unknown.
func (m *Module) input(name string, block *hclsyntax.Block) value.Value {
	given, ok := m.config.Inputs.Variables[name]
	if m.Call != nil {
		given = m.Call.Args.Get(name)
		ok = given.Written()
	}
	fallback := block.Body.Attributes["default"]
	rejectsNull := fallback != nil && m.flag(block, "nullable") == value.No
	switch {
	case ok && (!rejectsNull || given.IsSet() == value.Yes):
		return given
	case ok && !given.Unset():
		return value.Computed("or default", given, m.scope.Attribute(fallback)).At(given.Site())
	case fallback != nil && (ok || m.Call != nil || !m.config.Inputs.Open):
		return m.scope.Attribute(fallback)
	case m.Call != nil:
		return m.undeclared("the argument " + name)
	}
	return value.Computed("var." + name)
}

// flag reads a bool argument of a variable or output. It is Maybe when left out.
func (m *Module) flag(block *hclsyntax.Block, name string) value.Truth {
	if attribute := block.Body.Attributes[name]; attribute != nil {
		return m.scope.Eval(attribute.Expr).Truth()
	}
	return value.Maybe
}

func (m *Module) markSensitive(block *hclsyntax.Block, v value.Value) value.Value {
	if m.flag(block, "sensitive") == value.Yes || m.flag(block, "ephemeral") == value.Yes {
		return v.MarkSensitive()
	}
	return v
}
