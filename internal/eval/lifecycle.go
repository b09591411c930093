package eval

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Ignores reports whether ignore_changes covers a path such as "scaling_config.0.desired_size" or "data.TOKEN".
func (o *Object) Ignores(path string) bool {
	return slices.ContainsFunc(o.ignored(), func(ignored string) bool {
		return ignored == "all" || ignored == "*" || path == ignored || strings.HasPrefix(path, ignored+".")
	})
}

func (o *Object) ignored() []string {
	attribute := lifecycleArgument(o.Block, "ignore_changes")
	if attribute == nil {
		return nil
	}
	items := []hclsyntax.Expression{attribute.Expr}
	if list, ok := attribute.Expr.(*hclsyntax.TupleConsExpr); ok {
		items = list.Exprs
	}
	paths := make([]string, len(items))
	for i, item := range items {
		paths[i] = dotted(item)
	}
	return paths
}

func lifecycleArgument(block *hclsyntax.Block, name string) *hclsyntax.Attribute {
	for _, nested := range block.Body.Blocks {
		if nested.Type == "lifecycle" && nested.Body.Attributes[name] != nil {
			return nested.Body.Attributes[name]
		}
	}
	return nil
}

// dotted returns a reference, bare or in the quotes of old, with dots between all of its steps.
func dotted(expr hclsyntax.Expression) string {
	if quoted, ok := terraform.StringLiteral(expr); ok {
		return quoted
	}
	if key, ok := expr.(*hclsyntax.ObjectConsKeyExpr); ok {
		return dotted(key.Wrapped)
	}
	traversal, _ := hcl.AbsTraversalForExpr(expr)
	return Dotted(traversal)
}

// Dotted returns a traversal with dots between all of its steps, as the path of a value.Ref has them.
func Dotted(traversal hcl.Traversal) string {
	steps := make([]string, len(traversal))
	for i := range traversal {
		steps[i] = stepName(traversal, i)
	}
	return strings.Join(steps, ".")
}

// Lifecycle reports whether a flag of the lifecycle block, such as "create_before_destroy", is true.
func (o *Object) Lifecycle(flag string) bool {
	attribute := lifecycleArgument(o.Block, flag)
	return attribute != nil && o.Scope().Eval(attribute.Expr).Truth() == value.Yes
}
