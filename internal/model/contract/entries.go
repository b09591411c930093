package contract

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

// lenientInputs are the inputs of the eks module in whose entries an unknown key is dropped without a word.
var lenientInputs = []string{
	"eks_managed_node_groups", "eks_managed_node_group_defaults", "self_managed_node_groups", "self_managed_node_group_defaults",
	"fargate_profiles", "fargate_profile_defaults", "addons", "cluster_addons", "access_entries",
}

// entryInputs returns the inputs of the release that hold entries whose keys are bundled.
func (c Call) entryInputs() []string {
	if !c.isEKS() || c.Release.Version.Below("18") {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(lenientInputs), func(input string) bool { return !c.takes(input) })
}

// AllEntries returns the call's node groups, Fargate profiles, add-ons and access entries, and their defaults.
func (c Call) AllEntries() []*model.ModuleEntry {
	var entries []*model.ModuleEntry
	for _, input := range c.entryInputs() {
		entries = append(entries, c.Entries(input)...)
	}
	return entries
}

// applies reports whether a key of an entry reaches something. One of the defaults does if some entry lacks it.
func (c Call) applies(entry *model.ModuleEntry, key string) bool {
	return !entry.Key.Unset() || slices.ContainsFunc(c.Entries(strings.TrimSuffix(entry.Input, "_defaults")+"s"), func(e *model.ModuleEntry) bool {
		return e.Exists == value.Yes && !e.Args.Opaque() && !e.Args.Get(key).Written()
	})
}

func (c Call) reads(entry *model.ModuleEntry, key string) bool {
	_, read := c.Interface.EntryKey(entry.Input, key)
	return read
}
