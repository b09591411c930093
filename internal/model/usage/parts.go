package usage

import (
	"bytes"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// partsOf returns the blocks and locals of a module that hold expressions rather than addresses.
func partsOf(code *terraform.Module) []hclsyntax.Node {
	var parts []hclsyntax.Node
	for _, block := range slices.Concat(code.Resources, code.Providers) {
		parts = append(parts, block)
	}
	for _, call := range code.Calls {
		parts = append(parts, call.Block)
	}
	for _, output := range code.Outputs {
		parts = append(parts, output)
	}
	for _, local := range code.Locals {
		parts = append(parts, local)
	}
	return parts
}

// partsWith returns the parts whose text holds a word. That is much cheaper than a walk over all of them.
func partsWith(m *eval.Module, word string) []hclsyntax.Node {
	return slices.DeleteFunc(partsOf(m.Code), func(part hclsyntax.Node) bool { return !bytes.Contains(textOf(m, part), []byte(word)) })
}

// textOf returns code that holds all the expressions of a part. An override file puts some outside the part's range.
func textOf(m *eval.Module, part hclsyntax.Node) []byte {
	if files := m.Code.Files; len(files) == 0 || !terraform.IsOverride(files[len(files)-1].Path) {
		return m.Source(part.Range())
	}
	var arguments [][]byte
	_ = hclsyntax.VisitAll(part, func(node hclsyntax.Node) hcl.Diagnostics {
		if argument, ok := node.(*hclsyntax.Attribute); ok {
			arguments = append(arguments, m.Source(argument.SrcRange))
		}
		return nil
	})
	return bytes.Join(arguments, []byte("\n"))
}
