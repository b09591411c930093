package modules

import (
	"bytes"
	"slices"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// mention is a place where the text of a block or a local names a call. Nearly all of them plainly read an output that
// is there, which spares a walk over the syntax.
type mention struct {
	reader hclsyntax.Node
	// output is empty unless it follows the call's name at once.
	output string
}

// mentionsIn returns the mentions in a module, by the name of the call.
func mentionsIn(m *eval.Module) map[string][]mention {
	mentions := map[string][]mention{}
	overridden := slices.ContainsFunc(m.Code.Files, func(file *terraform.File) bool { return terraform.IsOverride(file.Path) })
	for _, node := range evaluated(m.Code) {
		text, found := m.Source(node.Range()), true
		if overridden {
			text = argumentsText(m, node)
		}
		for found {
			if _, text, found = bytes.Cut(text, []byte("module.")); found {
				call := leadingName(text)
				output, _ := bytes.CutPrefix(text[len(call):], []byte("."))
				mentions[call] = append(mentions[call], mention{node, leadingName(output)})
			}
		}
	}
	return mentions
}

// argumentsText joins the code of all the arguments in a node, of which an override file may hold some.
func argumentsText(m *eval.Module, node hclsyntax.Node) []byte {
	var texts [][]byte
	_ = hclsyntax.VisitAll(node, func(inner hclsyntax.Node) hcl.Diagnostics {
		if attribute, ok := inner.(*hclsyntax.Attribute); ok {
			texts = append(texts, m.Source(attribute.SrcRange))
		}
		return nil
	})
	return bytes.Join(texts, []byte("\n"))
}

func leadingName(code []byte) string {
	rest := bytes.TrimLeftFunc(code, func(r rune) bool { return r == '_' || r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	return string(code[:len(code)-len(rest)])
}

// doubtfulReaders returns the blocks and locals that may read an output of the call that is gone or null.
func doubtfulReaders(call *model.Installed, mentions []mention) []hclsyntax.Node {
	var readers []hclsyntax.Node
	for _, m := range mentions {
		if m.output == model.ClusterIDOutput || !call.Interface.HasOutput(m.output) {
			readers = append(readers, m.reader)
		}
	}
	return slices.Compact(readers)
}
