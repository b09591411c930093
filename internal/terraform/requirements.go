package terraform

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/versions"
)

// Requirements are the versions that one module asks for.
type Requirements struct {
	// Terraform holds each required_version.
	Terraform []Constraint
	// Providers holds each entry of required_providers, then each version argument of a provider block.
	Providers []ProviderRequirement
}

// Constraint is a version constraint as it is written. The zero value is no constraint.
type Constraint struct {
	Text string
	// Range admits everything when Text is not a valid constraint.
	Range versions.Range
	// Expr is the expression that holds Text.
	Expr hclsyntax.Expression
}

// ProviderRequirement is one module's demand on one provider.
type ProviderRequirement struct {
	// Name is the provider's name within the module.
	Name string
	// Source is in lower case and without the public registries' host, such as "hashicorp/aws".
	Source     string
	Constraint Constraint
	// At is the whole entry or argument.
	At hcl.Range
}

// ProviderSource returns the source of the provider that the module knows by name.
func (r Requirements) ProviderSource(name string) string {
	for _, provider := range r.Providers {
		if provider.Name == name {
			return provider.Source
		}
	}
	return providerSource(name)
}

func (m *Module) readRequirements() Requirements {
	var r Requirements
	for _, settings := range m.Settings {
		if required := settings.Body.Attributes["required_version"]; required != nil {
			r.Terraform = append(r.Terraform, constraintIn(required.Expr))
		}
		for _, block := range settings.Body.Blocks {
			if block.Type == "required_providers" {
				for _, entry := range Arguments(block.Body) {
					r.Providers = append(r.Providers, requiredProvider(entry))
				}
			}
		}
	}
	declared := r
	for _, provider := range m.Providers {
		if version := provider.Body.Attributes["version"]; version != nil {
			name := provider.Labels[0]
			r.Providers = append(r.Providers, ProviderRequirement{name, declared.ProviderSource(name), constraintIn(version.Expr), version.SrcRange})
		}
	}
	return r
}

func requiredProvider(entry *hclsyntax.Attribute) ProviderRequirement {
	provider := ProviderRequirement{Name: entry.Name, Source: providerSource(entry.Name), At: entry.SrcRange}
	object, ok := entry.Expr.(*hclsyntax.ObjectConsExpr)
	if !ok {
		provider.Constraint = constraintIn(entry.Expr)
		return provider
	}
	for _, item := range object.Items {
		switch key, _ := KeyName(item.KeyExpr); key {
		case "source":
			source, _ := StringLiteral(item.ValueExpr)
			provider.Source = providerSource(cmp.Or(source, entry.Name))
		case "version":
			provider.Constraint = constraintIn(item.ValueExpr)
		}
	}
	return provider
}

func constraintIn(expr hclsyntax.Expression) Constraint {
	constraint := Constraint{Expr: expr}
	constraint.Text, _ = StringLiteral(expr)
	if parsed, ok := versions.ParseRange(constraint.Text); ok {
		constraint.Range = parsed
	}
	return constraint
}

func providerSource(address string) string {
	address = strings.ToLower(address)
	address = strings.TrimPrefix(strings.TrimPrefix(address, "registry.terraform.io/"), "registry.opentofu.org/")
	if !strings.Contains(address, "/") {
		return "hashicorp/" + address
	}
	return address
}
