package eval

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/terraform"
)

// Provider is the provider configuration that an object uses. Equal values are the same configuration.
type Provider struct {
	// Type is the provider's own name, such as "aws".
	Type string
	// Name is as the root spells it: "aws", or "aws.alias".
	Name string
	// Config is nil when no block configures the provider.
	Config *Object
}

// Provider returns the configuration of the named provider, such as "aws", that a resource or a module call uses.
func (o *Object) Provider(name string) Provider {
	local := name
	// The chosen provider may go by any local name, so it is the resource's type that tells which it is.
	if explicit := o.Block.Body.Attributes["provider"]; explicit != nil && o.Type != "module" && strings.HasPrefix(o.Block.Labels[0], name+"_") {
		local = chosenProvider(explicit.Expr)
	}
	provider := o.Module.provider(o.passed(local))
	provider.Type = name
	return provider
}

// Providers returns the provider blocks of the root and its local modules.
func (c *Config) Providers() []*Object {
	var providers []*Object
	for _, m := range c.Modules() {
		for _, block := range m.Code.Providers {
			providers = append(providers, m.expand(block).objects...)
		}
	}
	return providers
}

func (m *Module) provider(name string) Provider {
	for _, block := range m.Code.Providers {
		if terraform.Address(block) != "provider."+name {
			continue
		}
		// In a child module, a block that sets nothing gives way to the caller's configuration.
		if m.Call != nil && !configures(block) && m.inherited(name).Config != nil {
			break
		}
		if instances := m.expand(block).objects; len(instances) > 0 {
			return Provider{Name: name, Config: instances[0]}
		}
	}
	if m.Call == nil {
		return Provider{Name: name}
	}
	return m.inherited(name)
}

func (m *Module) inherited(name string) Provider { return m.Call.Module.provider(m.Call.passed(name)) }

// passed returns the caller's name for what a module call passes as name.
func (o *Object) passed(name string) string {
	if attribute := o.Block.Body.Attributes["providers"]; attribute != nil {
		if mapping, ok := attribute.Expr.(*hclsyntax.ObjectConsExpr); ok {
			for _, item := range mapping.Items {
				if dotted(item.KeyExpr) == name {
					return chosenProvider(item.ValueExpr)
				}
			}
		}
	}
	return name
}

// chosenProvider returns the name in a reference to a provider. An instance of one with for_each, which OpenTofu
// allows, has a third step and so matches no block.
func chosenProvider(expr hclsyntax.Expression) string {
	if instance, ok := expr.(*hclsyntax.IndexExpr); ok {
		return dotted(instance.Collection) + ".*"
	}
	return dotted(expr)
}

func configures(block *hclsyntax.Block) bool {
	for name := range block.Body.Attributes {
		if name != "alias" && name != "version" {
			return true
		}
	}
	return len(block.Body.Blocks) > 0
}
