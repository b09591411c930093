package model

import (
	"fmt"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

// AddAddon installs an add-on on the cluster. With beforeCompute it does not wait for the module's nodes.
func (c *Cluster) AddAddon(name string, beforeCompute bool) edit.Change {
	if c.Call != nil {
		input := c.Call.inputName("addons", "cluster_addons")
		entry := "{}"
		if _, ok := c.Call.Interface.EntryKey(input, "before_compute"); ok && beforeCompute {
			entry = "{ before_compute = true }"
		}
		if c.Call.Takes(input) {
			return addEntry(c.Args.Get(input), name, entry)
		}
	}
	clusterName, _ := c.attribute("name")
	reference, ok := ReferenceTo(clusterName, c.Object.Module)
	if !ok || c.Object.Repeated() || c.Args.Get("provider").Written() {
		return edit.Change{}
	}
	return edit.AddAfter(c.Args, fmt.Sprintf("resource \"aws_eks_addon\" %q {\ncluster_name = %s\naddon_name = %q\n}",
		edit.FreeName(c.Object.Module, "aws_eks_addon", name), reference, name))
}

// addEntry adds to a map where it is written. One that is computed, or passes through a variable whose type the new
// entry may not fit, is merged with the entry.
func addEntry(entries value.Value, key, code string) edit.Change {
	merged := edit.Wrap(entries.Site(), "merge(", fmt.Sprintf(", { %s = %s })", edit.Key(key), code))
	for site := entries.Site(); site != nil; site = site.From {
		if strings.HasPrefix(site.Source(), "var.") {
			return merged
		}
	}
	return edit.First(edit.Set(entries.Get(key), code), merged)
}
