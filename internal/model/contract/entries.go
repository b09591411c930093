package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// entryInputs are the inputs of the eks module in whose entries an unknown key is dropped without a word.
var entryInputs = []string{
	"eks_managed_node_groups", "eks_managed_node_group_defaults", "self_managed_node_groups", "self_managed_node_group_defaults",
	"fargate_profiles", "fargate_profile_defaults", "addons", "cluster_addons", "access_entries",
}

func (i *Installed) isEKS() bool { return i.Source.Package == facts.EKS && i.Source.Subdir == "" }

// EntryInputs returns the inputs of the release that hold entries whose keys are bundled.
func (i *Installed) EntryInputs() []string {
	if !i.isEKS() || i.Release.Version.Below("18") {
		return nil
	}
	return where(entryInputs, func(input string) bool {
		_, declared := i.Interface.Input(input)
		return declared
	})
}

// Applies reports whether a key of an entry reaches something. One of the defaults does if some entry lacks it.
func (i *Installed) Applies(entry *ModuleEntry, key string) bool {
	return !entry.Key.Unset() || slices.ContainsFunc(i.Entries(strings.TrimSuffix(entry.Input, "_defaults")+"s"), func(e *ModuleEntry) bool {
		return e.Exists == value.Yes && !e.Args.Opaque() && !e.Args.Get(key).Written()
	})
}

// EverRead returns the releases that read a key of an entry, under either name that its input has had.
func (i *Installed) EverRead(input, key string) (facts.Span, bool) {
	bare := strings.TrimPrefix(input, "cluster_")
	for _, name := range []string{"cluster_" + bare, bare} {
		if span, ok := i.Release.Module().EverKey("", name, key); ok {
			return span, true
		}
	}
	return facts.Span{}, false
}

// KeyServesOtherInput reports whether the place where a key is written also reaches an input that reads that key.
func (m *Model) KeyServesOtherInput(key string, v value.Value) bool {
	for _, call := range m.InstalledModules() {
		for _, input := range call.EntryInputs() {
			shares := func(entry *ModuleEntry) bool { return sameSite(entry.Args.Get(key), v) }
			if _, read := call.Interface.EntryKey(input, key); read && slices.ContainsFunc(call.Entries(input), shares) {
				return true
			}
		}
	}
	return false
}

// MisnamesPolicies reports whether the entry is an access entry, and has its policies under that wrong key.
func (e *ModuleEntry) MisnamesPolicies(key string) bool {
	return e.Input == "access_entries" && MisnamedPolicies(e.Args) == key
}
