package usage

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// ReadsKey reports whether the root or a local module may take a key from an object, other than to hand it on.
func ReadsKey(config *eval.Config, key string) bool {
	return slices.ContainsFunc(config.Modules(), func(module *eval.Module) bool {
		parts := append(partsWith(module, key), validations(module.Code)...)
		return len(usesAmong(module, parts, func(u use) bool { return u.selects(key) && !u.passesOn(key) })) > 0
	})
}

func validations(code *terraform.Module) []hclsyntax.Node {
	var blocks []hclsyntax.Node
	for _, variable := range code.Variables {
		for _, validation := range variable.Body.Blocks {
			blocks = append(blocks, validation)
		}
	}
	return blocks
}

// selects reports whether the expression takes a key from an object that the code made.
func (u use) selects(key string) bool {
	if call, ok := u.expr.(*hclsyntax.FunctionCallExpr); ok && call.Name == "lookup" && len(call.Args) > 1 {
		name, _ := terraform.StringLiteral(call.Args[1])
		return name == key
	}
	steps := stepsOf(u.expr)
	if reference, ok := u.expr.(*hclsyntax.ScopeTraversalExpr); ok {
		if block, _ := u.module.Referred(steps); block != nil {
			return false
		}
		if root := reference.Traversal.RootName(); root == "var" || root == "local" {
			steps = steps[min(2, len(steps)):]
		}
	}
	return slices.ContainsFunc(steps, func(step hcl.Traverser) bool { return stepName(step) == key })
}

// passesOn reports whether the expression only supplies an entry with that same key.
func (u use) passesOn(key string) bool {
	return slices.ContainsFunc(u.around, func(node hclsyntax.Node) bool {
		object, ok := node.(*hclsyntax.ObjectConsExpr)
		return ok && slices.ContainsFunc(object.Items, func(item hclsyntax.ObjectConsItem) bool {
			name, _ := terraform.KeyName(item.KeyExpr)
			return name == key && item.ValueExpr.Range().Overlaps(u.expr.Range())
		})
	})
}
