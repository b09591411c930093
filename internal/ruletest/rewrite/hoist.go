package rewrite

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/ruletest"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// ToLocals moves values to locals.
func ToLocals(files ruletest.Files, random *rand.Rand) (ruletest.Files, bool) {
	return hoist(files, random, "local", usableAnywhere, func(name, code string) ruletest.Files {
		return ruletest.Files{"hoisted.tf": fmt.Sprintf("locals {\n%s = %s\n}\n", name, code)}
	})
}

// ToDefaults moves constants to the defaults of variables.
func ToDefaults(files ruletest.Files, random *rand.Rand) (ruletest.Files, bool) {
	return hoist(files, random, "var", constant, func(name, code string) ruletest.Files {
		return ruletest.Files{"hoisted.tf": fmt.Sprintf("variable %q {\ndefault = %s\n}\n", name, code)}
	})
}

// ToVarFile moves constants to a var file.
func ToVarFile(files ruletest.Files, random *rand.Rand) (ruletest.Files, bool) {
	return hoist(files, random, "var", constant, func(name, code string) ruletest.Files {
		return ruletest.Files{"hoisted.tf": fmt.Sprintf("variable %q {}\n", name), "hoisted.auto.tfvars": fmt.Sprintf("%s = %s\n", name, code)}
	})
}

// hoist replaces about half of the movable expressions by references, and appends what declare returns for each.
func hoist(files ruletest.Files, random *rand.Rand, prefix string, movable func(hclsyntax.Expression) bool, declare func(name, code string) ruletest.Files) (ruletest.Files, bool) {
	root, ok := parseRoot(files)
	result, count := files.With(nil), 0
	for _, f := range root {
		var edits []edit.Edit
		var visit func(hclsyntax.Expression)
		visit = func(expr hclsyntax.Expression) {
			if !movable(expr) || random.IntN(2) == 0 {
				for _, member := range members(expr) {
					visit(member)
				}
				return
			}
			count++
			name := fmt.Sprint("hoisted_", count)
			edits = append(edits, replace(expr.Range(), prefix+"."+name))
			for target, text := range declare(name, f.source(expr.Range())) {
				result[target] += text
			}
		}
		for _, block := range f.body.Blocks {
			if slices.Contains([]string{"resource", "data", "module", "provider"}, block.Type) {
				arguments(block, visit)
			}
		}
		result[f.name] = f.with(edits)
	}
	return result, ok && count > 0
}

// arguments visits the expressions of a block that Terraform evaluates.
func arguments(block *hclsyntax.Block, visit func(hclsyntax.Expression)) {
	static := []string{"provider", "providers", "depends_on", "alias", "iterator", "when", "on_failure"}
	if block.Type == "module" || block.Type == "provider" {
		static = append(static, "source", "version")
	}
	for _, argument := range terraform.Arguments(block.Body) {
		if !slices.Contains(static, argument.Name) {
			visit(argument.Expr)
		}
	}
	for _, nested := range block.Body.Blocks {
		if nested.Type != "lifecycle" {
			arguments(nested, visit)
		}
	}
}

func members(expr hclsyntax.Expression) []hclsyntax.Expression {
	switch e := expr.(type) {
	case *hclsyntax.TupleConsExpr:
		return e.Exprs
	case *hclsyntax.FunctionCallExpr:
		return e.Args
	case *hclsyntax.ObjectConsExpr:
		values := make([]hclsyntax.Expression, len(e.Items))
		for i, item := range e.Items {
			values[i] = item.ValueExpr
		}
		return values
	}
	return nil
}

func usableAnywhere(expr hclsyntax.Expression) bool {
	return !slices.ContainsFunc(expr.Variables(), func(t hcl.Traversal) bool {
		root := t.RootName()
		isResource := strings.HasPrefix(root, "aws_") || strings.HasPrefix(root, "kubernetes_") || root == "helm_release"
		return !isResource && !slices.Contains([]string{"var", "local", "module", "data", "path"}, root)
	})
}

func constant(expr hclsyntax.Expression) bool {
	_, diagnostics := expr.Value(nil)
	return !diagnostics.HasErrors()
}
