//go:build integration

package fixes

import (
	"path"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/ekscheck/ekscheck/internal/ruletest"
)

// syntaxErrors asks Terraform's parser directly, because the module calls of a file that does not parse cannot be stubbed.
func syntaxErrors(files ruletest.Files) (all []diagnostic) {
	for name, content := range files {
		if isHCL(name) {
			_, diags := hclsyntax.ParseConfig([]byte(content), name, hcl.InitialPos)
			for _, d := range diags {
				all = append(all, diagnostic{Summary: d.Summary, Detail: d.Detail})
			}
		}
	}
	return all
}

func isHCL(name string) bool {
	return path.Ext(name) == ".tf" || path.Ext(name) == ".tfvars"
}

// parse is for a file without syntaxErrors.
func parse(content string) *hclwrite.File {
	file, _ := hclwrite.ParseConfig([]byte(content), "", hcl.InitialPos)
	return file
}

func sourceOf(attribute *hclwrite.Attribute) string {
	return string(attribute.Expr().BuildTokens(nil).Bytes())
}

// constant is the value of an argument that refers to nothing.
type constant struct{ cty.Value }

func literal(body *hclwrite.Body, name string) constant {
	attribute := body.GetAttribute(name)
	if attribute == nil {
		return constant{cty.DynamicVal}
	}
	expr, _ := hclsyntax.ParseExpression([]byte(sourceOf(attribute)), "", hcl.InitialPos)
	value, _ := expr.Value(nil)
	return constant{value}
}

func (c constant) text() string {
	if c.Type() != cty.String || !c.IsKnown() {
		return ""
	}
	return c.AsString()
}

// version reads an entry of required_providers, in either of its forms.
func (c constant) version() string {
	if c.Type().IsObjectType() && c.Type().HasAttribute("version") {
		return constant{c.GetAttr("version")}.text()
	}
	return c.text()
}

// providerType returns the type of the provider that an entry of required_providers gives a local name.
func (c constant) providerType(name string) string {
	if c.Type().IsObjectType() && c.Type().HasAttribute("source") {
		return path.Base(constant{c.GetAttr("source")}.text())
	}
	return name
}
