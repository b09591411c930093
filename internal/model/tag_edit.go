package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/model/network"
	"github.com/ekscheck/ekscheck/internal/value"
)

// AddTag returns the change that writes a tag into a map that the cluster waits for. The cluster's name is spelt as
// the cluster is given it, since reading it back from the cluster would make a cycle.
func (c *Cluster) AddTag(module *eval.Module, tags value.Value, tag value.Entry) edit.Change {
	key, known := tag.Key.Text()
	given := tag.Value
	if value.Same(given, c.Name) {
		given = c.Name
	}
	if !known || tags.Site() == nil || len(given.Mentions()) > 0 {
		return edit.Change{}
	}
	code, ok := edit.CodeOf(given, module)
	if !ok {
		return edit.Change{}
	}
	return network.SetTagIn(module, tags, key, code)
}

// DropTag returns the change that takes a tag off this group and off nothing else.
func (m *Model) DropTag(g *SecurityGroup, key value.Value) edit.Change {
	if slices.Contains(g.ids, nodeGroupOutput) {
		return dropModuleTag(g, key, m.ClusterOf(g.Object.Attr(nodeGroupOutput)).Name)
	}
	tag := network.Tags{g.OwnTags}.Get(key)
	if !inBlock(tag.Site(), g.Object) { // Others may use the map that it comes from.
		return edit.Change{}
	}
	if n, _ := g.OwnTags.Len(); n == 1 && g.OwnTags.Site() == g.OwnTags.Origin() {
		return edit.Remove(g.OwnTags)
	}
	return edit.Remove(tag)
}

// dropModuleTag overrides the module's cluster tag with null. The key is spelt with the code of the cluster's name,
// so that it is right in every environment.
func dropModuleTag(g *SecurityGroup, key, clusterName value.Value) edit.Change {
	if given := (network.Tags{g.OwnTags}).Get(key); given.Written() {
		return edit.Set(given, "null")
	}
	code := clusterName.Site().Source()
	if text, known := key.Text(); known && clusterName.Site().Literal() {
		return edit.Set(g.OwnTags.Get(text), "null")
	}
	name := "${" + code + "}"
	if strings.HasPrefix(code, `"`) && strings.HasSuffix(code, `"`) && strings.Count(code, `"`) == 2 {
		name = strings.Trim(code, `"`)
	}
	entry := `"` + clusterTagPrefix + name + `" = null`
	if g.OwnTags.Unset() {
		return edit.Set(g.OwnTags, "{\n"+entry+"\n}").In(g.Object.Module)
	}
	return edit.Wrap(g.OwnTags.Site(), "merge(", ", { "+entry+" })").In(g.Object.Module)
}
