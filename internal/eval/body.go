package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/value"
)

// Attribute returns the value of an argument, with the argument as its site.
func (s Scope) Attribute(attribute *hclsyntax.Attribute) value.Value {
	return s.noted(attribute.Name, s.member(&attribute.NameRange, attribute.Expr))
}

// member evaluates an argument, entry or element, and adds it to the places that its value has passed through.
func (s Scope) member(key *hcl.Range, expr hclsyntax.Expression) value.Value {
	v := s.Eval(expr)
	if s.anchor != nil {
		return v
	}
	if site := v.Site(); site.Expr == expr && site.Home == s.home {
		site.Key = key // Eval has just made the site, so no other value has it yet.
		return v
	}
	return v.At(&value.Site{Range: expr.Range(), Home: s.home, Expr: expr, Key: key, From: v.Site()})
}

// Body returns a block as a map. Its nested blocks are lists of maps, with dynamic blocks expanded.
func (s Scope) Body(block *hclsyntax.Block) value.Value {
	keys := s.bodyKeys(block.Body)
	entries := make([]value.Entry, len(keys))
	for i, key := range keys {
		name, _ := key.Text()
		entries[i] = value.Entry{Key: key, Value: s.bodyMember(block.Body, name)}
	}
	return value.NewMap(entries...).At(s.blockSite(block))
}

func (s Scope) lazyBody(block *hclsyntax.Block) value.Value {
	var memos map[string]*memo
	return value.NewLazyMap(s.bodyKeys(block.Body), func(name string) value.Value {
		if memos == nil {
			memos = make(map[string]*memo, len(block.Body.Attributes))
		}
		return s.remember(memos, name, func() value.Value { return s.bodyMember(block.Body, name) })
	}).At(s.blockSite(block))
}

func (s Scope) blockSite(block *hclsyntax.Block) *value.Site {
	return &value.Site{Range: block.DefRange(), Home: s.home, Block: block}
}

func (s Scope) bodyKeys(body *hclsyntax.Body) []value.Value {
	keys := make([]value.Value, 0, len(body.Attributes)+len(body.Blocks))
	for name, attribute := range body.Attributes {
		keys = append(keys, value.NewString(name).At(&value.Site{Range: attribute.NameRange, Home: s.home, Verbatim: true}))
	}
	var names []string
	for _, block := range body.Blocks {
		if name := blockName(block); body.Attributes[name] == nil && !slices.Contains(names, name) {
			names = append(names, name)
			keys = append(keys, value.NewString(name))
		}
	}
	return keys
}

// blockName returns the type of block that a nested block gives.
func blockName(block *hclsyntax.Block) string {
	if block.Type == "dynamic" && len(block.Labels) > 0 {
		return block.Labels[0]
	}
	return block.Type
}

func (s Scope) bodyMember(body *hclsyntax.Body, name string) value.Value {
	if attribute := body.Attributes[name]; attribute != nil {
		return s.Attribute(attribute)
	}
	var blocks []value.Value
	var site *value.Site
	loose := false
	for _, block := range body.Blocks {
		if blockName(block) != name {
			continue
		}
		if site == nil {
			site = s.blockSite(block)
		}
		if block.Type != "dynamic" {
			blocks = append(blocks, s.Body(block))
			continue
		}
		generated, certain := s.dynamic(block)
		blocks, loose = append(blocks, generated...), loose || !certain
	}
	if loose {
		return value.NewList(blocks...).Loosen().At(site)
	}
	return value.NewList(blocks...).At(site)
}

// dynamic returns the blocks that a dynamic block generates, and whether their number is certain.
func (s Scope) dynamic(block *hclsyntax.Block) ([]value.Value, bool) {
	each := block.Body.Attributes["for_each"]
	content := slices.IndexFunc(block.Body.Blocks, func(b *hclsyntax.Block) bool { return b.Type == "content" })
	if each == nil || content < 0 {
		return []value.Value{value.Fresh("an incomplete dynamic block").At(s.blockSite(block))}, false
	}
	iterator := blockName(block)
	if named := block.Body.Attributes["iterator"]; named != nil {
		iterator = hcl.ExprAsKeyword(named.Expr)
	}
	collection := s.Attribute(each)
	var blocks []value.Value
	for _, entry := range collection.Entries() {
		if !s.spend(1) {
			return []value.Value{s.exceed(block.DefRange(), tooManySteps)}, false
		}
		blocks = append(blocks, s.bind(iterator, pairOf(entry)).Body(block.Body.Blocks[content]))
	}
	if collection.Opaque() {
		return []value.Value{value.Fresh("a dynamic block", blocks...).At(s.blockSite(block))}, false
	}
	return blocks, !collection.Loose()
}

func pairOf(entry value.Entry) value.Value {
	return value.NewMap(
		value.Entry{Key: value.NewString("key"), Value: entry.Key},
		value.Entry{Key: value.NewString("value"), Value: entry.Value},
	)
}
