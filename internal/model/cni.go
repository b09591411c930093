package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// EntryOf reports whether the call that makes the cluster makes the subject too.
func (e *Entity) EntryOf(c *Cluster) bool { return c.Call != nil && e.Object == c.Object }

// InstallDefaultAddons returns the change that adds the CNI ahead of a group, with kube-proxy and CoreDNS where the
// cluster lacks them.
func (m *Model) InstallDefaultAddons(c *Cluster, group *Compute) edit.Change {
	lacking := where([]string{"vpc-cni", "kube-proxy", "coredns"}, func(name string) bool { return m.Installs(c.Target(), name) == value.No })
	if c.Call != nil {
		return addAddonEntries(c, lacking, group.EntryOf(c))
	}
	var blocks []string
	cluster := "cluster_name = " + c.Object.Name() + ".name"
	if c.Args.Get("count").Written() {
		cluster = fmt.Sprintf("count = length(%s)\n\ncluster_name = %[1]s[count.index].name", c.Object.Name())
	}
	for _, name := range lacking {
		wait := ""
		if name == "coredns" {
			if group.Object.Module != c.Object.Module {
				continue // CoreDNS is healthy only once there are nodes, and it cannot wait for them from here.
			}
			wait = "\ndepends_on = [" + group.Object.Name() + "]\n"
		}
		label := edit.FreeName(c.Object.Module, "aws_eks_addon", strings.ReplaceAll(name, "-", "_"))
		blocks = append(blocks, fmt.Sprintf("resource \"aws_eks_addon\" %q {\n%s\naddon_name = %q\n%s}", label, cluster, name, wait))
	}
	if c.Args.Get("for_each").Written() || c.Args.Get("provider").Written() || c.Args.Get("region").Written() {
		return edit.Change{}
	}
	return edit.AddAfter(c.Args, strings.Join(blocks, "\n\n"))
}

func addAddonEntries(c *Cluster, names []string, hasNodes bool) edit.Change {
	addons := c.Args.Get(c.Call.inputName("addons", "cluster_addons"))
	var changes []edit.Change
	var entries []string
	for _, name := range names {
		code := "{}"
		if name == "vpc-cni" {
			code = "{ before_compute = true }"
		}
		if name != "coredns" || hasNodes {
			changes, entries = append(changes, edit.Set(addons.Get(name), code)), append(entries, name+" = "+code)
		}
	}
	if addons.Unset() && addons.Origin().Literal() {
		return edit.Replace(addons.Origin(), "{\n"+strings.Join(entries, "\n")+"\n}")
	}
	return edit.All(changes...)
}

// CreateBefore returns the change that stops the add-on from waiting for groups of its cluster.
func (m *Model) CreateBefore(a *Addon, groups []*Compute) edit.Change {
	needingNodes := where(m.Addons(), func(other *Addon) bool {
		name, known := other.Name.Text()
		return !known || facts.Addons()[name].NeedsNodes
	})
	shared := slices.ContainsFunc(needingNodes, func(other *Addon) bool { return sameCode(other.Args, a.Args) })
	switch {
	case a.EntryOf(a.Cluster) && shared:
		return m.setEntryKey(a, "before_compute", "true")
	case a.EntryOf(a.Cluster):
		return a.switchBeforeCompute()
	case shared:
		return edit.Change{}
	}
	return a.stopAwaiting(groups)
}

// switchBeforeCompute writes the flag in the add-on's own entry: a local or a type's default may serve other entries.
func (a *Addon) switchBeforeCompute() edit.Change {
	flag := a.BeforeCompute
	if entry := a.Args.Origin(); flag.Written() && entry != nil && !entry.Range.Overlaps(flag.Site().Range) {
		flag = value.NewMap().At(a.Args.Site()).Get("before_compute")
	}
	return edit.Set(flag, "true")
}

func (a *Addon) stopAwaiting(groups []*Compute) edit.Change {
	dependsOn := a.Args.Get("depends_on")
	waits := where(dependsOn.Elements(), func(dependency value.Value) bool { return a.namesOneOf(dependency, groups) })
	if a.Call != nil {
		return edit.Change{}
	}
	if n, _ := dependsOn.Len(); n > 0 && n == len(waits) {
		waits = []value.Value{dependsOn}
	}
	var changes []edit.Change
	for _, wait := range waits {
		changes = append(changes, edit.Remove(wait))
	}
	// The dependency may be all that orders the add-on after its cluster, or the name may be read from a group.
	name := a.Args.Get("cluster_name")
	if !a.Cluster.Object.MentionedIn(name) || slices.ContainsFunc(groups, func(g *Compute) bool { return g.Call == nil && g.Object.MentionedIn(name) }) {
		output := "name"
		if a.Cluster.Call != nil {
			output = "cluster_name"
		}
		changes = append(changes, edit.Set(name, a.Cluster.Object.LocalAddress()+"."+output).In(a.Cluster.Object.Module))
	}
	return edit.All(changes...)
}

// namesOneOf reports whether an element of the add-on's depends_on is one of the groups, or a module around one.
func (a *Addon) namesOneOf(dependency value.Value, groups []*Compute) bool {
	if dependency.Site() == nil || dependency.Site().Expr == nil {
		return false
	}
	traversal, problems := hcl.AbsTraversalForExpr(dependency.Site().Expr)
	if problems.HasErrors() {
		return false
	}
	block, _ := a.Object.Module.Referred(traversal)
	return slices.ContainsFunc(groups, func(g *Compute) bool {
		for _, o := range append(g.Object.Callers(), g.Object) {
			if o.Block == block {
				return true
			}
		}
		return false
	})
}

// MayRunOtherCNI reports whether the root may install another CNI than the VPC CNI on a cluster, by a chart or with
// Cilium's own provider.
func (m *Model) MayRunOtherCNI(target Target) bool {
	return m.Installs(target, facts.NodeGroups().OtherCNIs...) != value.No || len(m.Config.Objects("cilium")) > 0
}
