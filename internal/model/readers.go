package model

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// readBy reports whether a block that passes a test reads the place where v is written, so that an edit there changes
// that block too. It evaluates those blocks in full, so it is for a fix.
func (m *Model) readBy(v value.Value, test func(*eval.Object) bool) bool {
	search := readerSearch{v.Origin(), map[*value.Site]bool{}}
	blocks := slices.Concat(m.Config.Objects(m.Config.Types()...), m.Config.Providers(), m.Config.Calls())
	return slices.ContainsFunc(blocks, func(o *eval.Object) bool { return o.Child() == nil && test(o) && search.inValue(o.Args) })
}

// inKubernetes reports whether a block makes Kubernetes objects or installs a chart.
func inKubernetes(o *eval.Object) bool {
	provider, _, _ := strings.Cut(o.Type, "_")
	return slices.Contains([]string{"kubernetes", "kubectl", "helm"}, provider)
}

type readerSearch struct {
	origin *value.Site
	seen   map[*value.Site]bool
}

func (s readerSearch) inValue(v value.Value) bool {
	if input, ok := v.Decoded("yamlencode", "jsonencode"); ok {
		return s.inValue(input)
	}
	if kind := v.Kind(); kind == value.List || kind == value.Set || kind == value.Map {
		return samePlace(v.Origin(), s.origin) || slices.ContainsFunc(v.Elements(), s.inValue)
	}
	return s.behind(v.Site())
}

func (s readerSearch) behind(site *value.Site) bool {
	if site == nil || s.seen[site] {
		return false
	}
	s.seen[site] = true
	return samePlace(site, s.origin) || s.behind(site.From) || slices.ContainsFunc(site.Inputs, s.behind)
}

// sameSite reports whether two values were last read from the same code.
func sameSite(a, b value.Value) bool { return samePlace(a.Site(), b.Site()) }

func samePlace(a, b *value.Site) bool { return a != nil && b != nil && a.Range == b.Range }

// inBlock reports whether a site is code in an object's own block.
func inBlock(site *value.Site, o *eval.Object) bool {
	return site != nil && site.Range.Overlaps(o.Block.Range())
}

// inLoop reports whether a site is code in an object's own block that is evaluated for several instances or items.
func inLoop(site *value.Site, o *eval.Object) bool {
	if !inBlock(site, o) {
		return false
	}
	repeated := o.Repeated()
	_ = hclsyntax.VisitAll(o.Block.Body, func(node hclsyntax.Node) hcl.Diagnostics {
		block, isBlock := node.(*hclsyntax.Block)
		_, isFor := node.(*hclsyntax.ForExpr)
		repeated = repeated || (isFor || isBlock && block.Type == "dynamic") && node.Range().Overlaps(site.Range)
		return nil
	})
	return repeated
}
