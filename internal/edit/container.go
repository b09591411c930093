package edit

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

type kind int

const (
	bodyKind kind = iota
	objectKind
	listKind
)

// container is a file's top level, a block's body, an object or a list, with what is to be added to it.
type container struct {
	kind kind
	// inside is what lies between the brackets.
	inside  span
	members []*member
	added   addition
}

// member is an argument, block, entry or element.
type member struct {
	span
	key string
	// value is the range of the expression, or the header of a block.
	value   span
	block   *hclsyntax.Block
	removed bool
	// node is the argument or block itself, in a body.
	node hclsyntax.Node
	// inner holds the containers in a member of the top level, once a step has looked there.
	inner []*container
}

// containersAround returns the file's top level, and every container in the top-level member around an offset.
func (f *file) containersAround(offset int) []*container {
	if f.top == nil {
		return nil
	}
	for _, m := range f.top.members {
		if m.start > offset || offset >= m.end {
			continue
		}
		if m.inner == nil {
			m.inner = containersIn(m.node)
		}
		return append([]*container{f.top}, m.inner...)
	}
	return []*container{f.top}
}

// opened returns the containers that a step may have changed, in the order of the file.
func (f *file) opened() []*container {
	if f.top == nil {
		return nil
	}
	containers := []*container{f.top}
	for _, m := range f.top.members {
		containers = append(containers, m.inner...)
	}
	return containers
}

func containersIn(top hclsyntax.Node) []*container {
	var containers []*container
	add := func(k kind, brackets hcl.Range, members []*member) {
		containers = append(containers, &container{kind: k, inside: between(brackets), members: members})
	}
	_ = hclsyntax.VisitAll(top, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.Block:
			add(bodyKind, braces(node), bodyMembers(node.Body))
		case *hclsyntax.ObjectConsExpr:
			add(objectKind, node.SrcRange, entries(node))
		case *hclsyntax.TupleConsExpr:
			add(listKind, node.SrcRange, elements(node))
		}
		return nil
	})
	return containers
}

func braces(block *hclsyntax.Block) hcl.Range {
	return hcl.RangeBetween(block.OpenBraceRange, block.CloseBraceRange)
}

func between(brackets hcl.Range) span { return span{brackets.Start.Byte + 1, brackets.End.Byte - 1} }

func bodyMembers(body *hclsyntax.Body) []*member {
	var members []*member
	for name, attribute := range body.Attributes {
		members = append(members, &member{span: spanOf(attribute.SrcRange), key: name, value: spanOf(attribute.Expr.Range()), node: attribute})
	}
	for _, block := range body.Blocks {
		m := &member{span: spanOf(block.Range()), key: block.Type, value: spanOf(block.DefRange()), block: block, node: block}
		if block.Type == "dynamic" && len(block.Labels) > 0 {
			m.key = block.Labels[0]
		}
		members = append(members, m)
	}
	slices.SortFunc(members, func(a, b *member) int { return a.start - b.start })
	return members
}

func entries(object *hclsyntax.ObjectConsExpr) []*member {
	members := make([]*member, len(object.Items))
	for i, item := range object.Items {
		key, _ := terraform.KeyName(item.KeyExpr)
		v := spanOf(item.ValueExpr.Range())
		members[i] = &member{span: span{item.KeyExpr.Range().Start.Byte, v.end}, key: key, value: v}
	}
	return members
}

func elements(list *hclsyntax.TupleConsExpr) []*member {
	members := make([]*member, len(list.Exprs))
	for i, expr := range list.Exprs {
		members[i] = &member{span: spanOf(expr.Range()), value: spanOf(expr.Range())}
	}
	return members
}

// containerAt returns the container that a block, an object or a list is, or nil.
func (f *file) containerAt(site *value.Site) *container {
	brackets := site.Range
	if site.Block != nil {
		brackets = braces(site.Block)
	}
	for _, c := range f.containersAround(brackets.Start.Byte) {
		if c.inside == between(brackets) {
			return c
		}
	}
	return nil
}

// memberAt returns the member whose value is at a site, and its container. Both are nil if there is none.
func (f *file) memberAt(site *value.Site) (*container, *member) {
	if site.Gap != nil || site.Expr == nil && site.Block == nil {
		return nil, nil
	}
	for _, c := range f.containersAround(site.Range.Start.Byte) {
		for _, m := range c.members {
			if m.value == spanOf(site.Range) {
				return c, m
			}
		}
	}
	return nil, nil
}

// kept returns the members that are not to be removed.
func (c *container) kept() []*member {
	return slices.DeleteFunc(slices.Clone(c.members), func(m *member) bool { return m.removed })
}

func (c *container) has(key string) bool {
	return slices.ContainsFunc(c.kept(), func(m *member) bool { return m.key == key })
}
