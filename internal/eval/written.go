package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/value"
)

// Written is Instances for a question about the code rather than the plan: Terraform installs and validates a block
// that has no instance too. Such a block gives one object whose Exists is No.
func (m *Module) Written(block *hclsyntax.Block) []*Object {
	e := m.expand(block)
	if len(e.objects) > 0 {
		return e.objects
	}
	if e.dormant == nil {
		e.dormant = m.newObject(block, "[*]", value.No, m.scope)
	}
	return []*Object{e.dormant}
}

// WrittenModules is Modules with the local modules whose calls have no instance.
func (c *Config) WrittenModules() []*Module {
	if c.written == nil {
		c.written = c.Root.descendants((*Module).Written)
	}
	return c.written
}

// Site returns the place of an expression of the module, without evaluating it.
func (m *Module) Site(expr hclsyntax.Expression) *value.Site {
	return &value.Site{Range: expr.Range(), Home: m.scope.home, Expr: expr}
}

// Source returns the code at a range of one of the module's files.
func (m *Module) Source(r hcl.Range) []byte {
	for _, file := range m.Code.Files {
		if file.Path == r.Filename {
			return r.SliceBytes(file.Bytes)
		}
	}
	return nil
}
