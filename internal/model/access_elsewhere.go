package model

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// EntriesElsewhere reports whether another folder of the repository may create access entries on the cluster. It
// looks at every module, so it is for a rule that is about to report.
func (m *Model) EntriesElsewhere(c *Cluster) bool {
	tree := m.Config.Tree()
	return slices.ContainsFunc(tree.ModuleDirs(), func(dir string) bool {
		own := slices.ContainsFunc(m.Config.Modules(), func(module *eval.Module) bool { return module.Code.Dir == dir })
		if own || !tree.Mentions(dir, entryType) {
			return false
		}
		code := tree.Module(dir)
		return code.Incomplete || slices.ContainsFunc(code.Resources, func(block *hclsyntax.Block) bool { return mayBeEntryOn(block, c) })
	})
}

// mayBeEntryOn goes by the syntax: an entry that refers to a cluster or a module beside it belongs to that one.
func mayBeEntryOn(block *hclsyntax.Block, c *Cluster) bool {
	name := block.Body.Attributes["cluster_name"]
	if block.Type != "resource" || block.Labels[0] != entryType || name == nil {
		return false
	}
	if literal, ok := terraform.StringLiteral(name.Expr); ok {
		return c.Name.Is(literal) != value.No
	}
	return !slices.ContainsFunc(name.Expr.Variables(), func(t hcl.Traversal) bool {
		return t.RootName() == "aws_eks_cluster" || t.RootName() == "module"
	})
}
