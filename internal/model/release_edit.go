package model

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

// SetValue gives a release a value through set: in the entry that has the name already, else in a new one, written as
// the module or the Helm provider takes it. The name is as Helm reads it, with a backslash before a dot inside a key.
func (m *Model) SetValue(r *Release, name string, v value.Value) edit.Change {
	module := r.Object.Module
	code, ok := edit.CodeOf(v, module)
	if !ok {
		return edit.Change{}
	}
	for _, set := range r.Values().Sets {
		if set.Name.Is(name) == value.Yes {
			return edit.Set(set.Value, code).In(module)
		}
	}
	return m.addSets(r, setEntry{name, code})
}

// setEntry is a name, and the code of its value.
type setEntry struct{ name, code string }

func (m *Model) addSets(r *Release, sets ...setEntry) edit.Change {
	module := r.Object.Module
	var blocks, entries []string
	for _, set := range sets {
		blocks = append(blocks, fmt.Sprintf("set {\nname = %s\nvalue = %s\n}", edit.Quote(set.name), set.code))
		entries = append(entries, fmt.Sprintf("{ name = %s, value = %s }", edit.Quote(set.name), set.code))
	}
	if r.Call == nil && m.setsInBlocks(r) {
		return edit.AddBlock(r.Args, strings.Join(blocks, "\n\n")).In(module)
	}
	list := r.Args.Get("set")
	if list.Unset() {
		return edit.Set(list, "[\n"+strings.Join(entries, ",\n")+",\n]").In(module)
	}
	if _, inPlace := list.Site().Expr.(*hclsyntax.TupleConsExpr); inPlace {
		return edit.Append(list, entries...).In(module)
	}
	// A list that is written elsewhere may serve other releases too.
	return edit.Wrap(list.Site(), "concat(", ", ["+strings.Join(entries, ", ")+"])").In(module)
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
	return allowed.Below("3") || !allowed.AtLeast("3") && r.Provider.Config != nil && hasBlock(r.Provider.Config.Block, "kubernetes")
}

func hasBlock(parent *hclsyntax.Block, name string) bool {
	for _, block := range parent.Body.Blocks {
		if block.Type == name || block.Type == "dynamic" && len(block.Labels) == 1 && block.Labels[0] == name {
			return true
		}
	}
	return false
}
