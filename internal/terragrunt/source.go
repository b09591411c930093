package terragrunt

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

var plainSource = lazy.Regexp(`\bsource\s*=\s*"(\.[^"$\n]*)"`)

// source evaluates terraform.source. Where the machine chooses between a release and the code in the repository,
// it takes the latter, which is what a pull request changes.
func (r *reader) source(scope eval.Scope, expr hclsyntax.Expression) terraform.Source {
	if whole := scope.Eval(expr); whole.Known() {
		return r.parseSource(whole)
	}
	var source terraform.Source
	for _, branch := range branchesOf(expr) {
		if source = r.parseSource(scope.Eval(branch)); source.Dir != "" {
			return source
		}
	}
	return terraform.Source{Text: source.Text}
}

func branchesOf(expr hclsyntax.Expression) []hclsyntax.Expression {
	switch expr := expr.(type) {
	case *hclsyntax.TemplateWrapExpr:
		return branchesOf(expr.Wrapped)
	case *hclsyntax.ParenthesesExpr:
		return branchesOf(expr.Expression)
	case *hclsyntax.ConditionalExpr:
		return slices.Concat(branchesOf(expr.TrueResult), branchesOf(expr.FalseResult))
	}
	return []hclsyntax.Expression{expr}
}

func (r *reader) parseSource(v value.Value) terraform.Source {
	text, known := v.Text()
	if !known {
		return terraform.Source{Text: v.Outline("*")}
	}
	if strings.Contains(text, ":") || strings.HasPrefix(text, "github.com/") || strings.HasPrefix(text, "bitbucket.org/") {
		return terraform.ParseSource(r.unit.dir(), text)
	}
	// Unlike Terraform, Terragrunt takes any other address for a path.
	if dir, inside := locate(r.unit.dir(), v); inside && text != "" {
		return terraform.Source{Text: text, Dir: dir}
	}
	return terraform.Source{Text: text}
}

// sourceInBrokenFile keeps a typing error in a unit from turning its module into a root that runs on its defaults.
func (r *reader) sourceInBrokenFile(c *config) terraform.Source {
	if c.file != nil {
		if match := plainSource().FindSubmatch(c.file.Bytes); match != nil {
			return r.parseSource(value.NewString(string(match[1])))
		}
	}
	return terraform.Source{}
}
