package terraform

import (
	"fmt"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

const jsonModule = `{
  "//": "a comment",
  "terraform": {"backend": {"s3": {"key": "k"}}, "required_providers": {"aws": {"version": "~> 6.0"}}},
  "variable": {"v": {"type": "list(string)", "default": ["${kept}"]}},
  "provider": {"aws": [{}, {"alias": "eu"}]},
  "resource": {"aws_eks_cluster": {
    "é": {
      "name": "eks-${var.name}",
      "role_arn": "a\n\n${lookup({b = [for c in d : c.e]}, \"b\")}",
      "vpc_config": {"subnet_ids": [1.5, true, null]},
      "outer": {"dynamic": {"inner": {"for_each": [], "content": {}}}},
      "depends_on": ["aws_iam_role.r"],
      "lifecycle": {"ignore_changes": ["tags[\"a\"]"]}
    }
  }},
  "moved": [{"from": "a.b", "to": "a.c"}]
}`

func TestJSONBecomesNativeSyntax(t *testing.T) {
	m := files{"main.tf.json": jsonModule}.open(t).Module(".")
	equal(t, "complete JSON", !m.Incomplete && m.Files[0].JSON, true)
	equal(t, "backend", m.BackendKey(), "s3 key=k")
	equal(t, "constraint", m.Requirements.Providers[0].Constraint.Text, "~> 6.0")
	equal(t, "providers", len(m.Providers), 2)

	cluster, variable := m.Resources[0], m.Variables["v"].Body.Attributes
	equal(t, "labels", cluster.Labels, []string{"aws_eks_cluster", "é"})
	equal(t, "lines", []int{cluster.Range().Start.Line, cluster.Range().End.Line}, []int{7, 14})
	outer, lifecycle := cluster.Body.Blocks[0], cluster.Body.Blocks[1]
	equal(t, "block around a dynamic one", outer.Body.Blocks[0].Labels, []string{"inner"})

	arguments := cluster.Body.Attributes
	first := func(a *hclsyntax.Attribute) hclsyntax.Expression { return a.Expr.(*hclsyntax.TupleConsExpr).Exprs[0] }
	for want, expr := range map[string]hclsyntax.Expression{
		`TemplateExpr "eks-${var.name}"`:                   arguments["name"].Expr,
		`ScopeTraversalExpr var.name`:                      arguments["name"].Expr.(*hclsyntax.TemplateExpr).Parts[1],
		`ObjectConsExpr {"subnet_ids": [1.5, true, null]}`: arguments["vpc_config"].Expr,
		`ScopeTraversalExpr aws_iam_role.r`:                first(arguments["depends_on"]),
		`ScopeTraversalExpr "tags[\"a\"]"`:                 first(lifecycle.Body.Attributes["ignore_changes"]),
		`FunctionCallExpr list(string)`:                    variable["type"].Expr,
		`ScopeTraversalExpr a.c`:                           m.Moved[0].Body.Attributes["to"].Expr,
	} {
		equal(t, "expression", fmt.Sprintf("%T %s", expr, expr.Range().SliceBytes([]byte(jsonModule))), "*hclsyntax."+want)
	}
	text, _ := StringLiteral(first(variable["default"]))
	equal(t, "default", text, "${kept}")

	_ = hclsyntax.VisitAll(arguments["role_arn"].Expr, func(node hclsyntax.Node) hcl.Diagnostics {
		equal(t, fmt.Sprintf("line of %T after an escaped newline", node), node.Range().End.Line, 9)
		return nil
	})
}

func TestJSONVarFileHoldsPlainValues(t *testing.T) {
	file, _ := files{"a.tfvars.json": `{"module": "${x}"}`}.open(t).Parsed("a.tfvars.json")
	text, _ := StringArgument(file.Body, "module")
	equal(t, "value", text, "${x}")
}
