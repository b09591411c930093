package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/model/helm"
)

// setEntry is a name, and the code of its value.
type setEntry struct{ name, code string }

func (m *Model) addSets(r *Release, sets ...setEntry) edit.Change {
	var blocks, entries, documents []string
	for _, set := range sets {
		name, code := edit.Quote(set.name), setCode(set.code)
		blocks = append(blocks, fmt.Sprintf("set {\nname = %s\nvalue = %s\n}", name, code))
		entries = append(entries, fmt.Sprintf("{ name = %s, value = %s }", name, code))
		documents = append(documents, set.document())
	}
	switch {
	case r.Call != nil || !m.setsInBlocks(r):
		return r.addTo("set", entries)
	case hasBlock(r.Object.Block, "set") || m.ProviderVersion("helm").Versions().Below("3"):
		return edit.AddBlock(r.Args, strings.Join(blocks, "\n\n")).In(r.Object.Module)
	}
	// Nothing keeps the provider at the version that the code is written for, and both take documents.
	return r.addTo("values", documents)
}

func (s setEntry) document() string {
	code := s.code
	for _, key := range slices.Backward(helm.Path(s.name)) {
		code = "{ " + edit.Key(key) + " = " + code + " }"
	}
	return "yamlencode(" + code + ")"
}

// addTo adds elements to a list argument of this release alone.
func (r *Release) addTo(argument string, elements []string) edit.Change {
	list, module := r.Args.Get(argument), r.Object.Module
	if list.Unset() {
		return edit.Set(list, "[\n"+strings.Join(elements, ",\n")+",\n]").In(module)
	}
	if _, inPlace := list.Site().Expr.(*hclsyntax.TupleConsExpr); inPlace {
		return edit.Append(list, elements...).In(module)
	}
	// A list that is written elsewhere may serve other releases too.
	return edit.Wrap(list.Site(), "concat(", ", ["+strings.Join(elements, ", ")+"])").In(module)
}

// setsInBlocks reports whether a helm_release is written for version 2 of the provider.
func (m *Model) setsInBlocks(r *Release) bool {
	if r.Object.Block.Body.Attributes["set"] != nil {
		return false
	}
	if hasBlock(r.Object.Block, "set") {
		return true
	}
	allowed := m.ProviderVersion("helm").Versions()
	if allowed.Below("3") || allowed.AtLeast("3") {
		return allowed.Below("3")
	}
	return r.Provider.Config != nil && hasBlock(r.Provider.Config.Block, "kubernetes") ||
		slices.ContainsFunc(m.Config.Objects("helm_release"), func(o *eval.Object) bool { return hasBlock(o.Block, "set") })
}

func hasBlock(parent *hclsyntax.Block, name string) bool {
	for _, block := range parent.Body.Blocks {
		if block.Type == name || block.Type == "dynamic" && len(block.Labels) == 1 && block.Labels[0] == name {
			return true
		}
	}
	return false
}
