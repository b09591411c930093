package contract

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/model/usage"
	"github.com/ekscheck/ekscheck/internal/nearest"
	"github.com/ekscheck/ekscheck/internal/value"
)

// DroppedKey is a key of an entry that is meant for the module, and that its release does not read.
type DroppedKey struct {
	Name string
	History
	// IgnoredKey has no Meant when the key has no successor.
	facts.IgnoredKey

	call  Call
	entry *model.ModuleEntry
	value value.Value
}

// At returns the key itself, since its value is not at fault and can be set far away.
func (k DroppedKey) At() value.Value {
	if site := k.value.Site(); site != nil && site.Key != nil {
		return value.Place(*site.Key)
	}
	return k.value
}

// DroppedKeys returns the keys of an entry whose setting is lost.
func (c Call) DroppedKeys(entry *model.ModuleEntry) []DroppedKey {
	var dropped []DroppedKey
	for _, name := range namesIn(entry.Args) {
		if c.reads(entry, name) {
			continue
		}
		if key, meant := c.recognise(entry, name); meant && key.isLost() {
			dropped = append(dropped, key)
		}
	}
	return dropped
}

// recognise reports whether an unread key is meant for the module: a common mistake, a key of another release, or a
// slip of the pen.
func (c Call) recognise(entry *model.ModuleEntry, name string) (DroppedKey, bool) {
	key := DroppedKey{Name: name, History: c.history(c.everRead(entry.Input, name)), call: c, entry: entry, value: entry.Args.Get(name)}
	key.IgnoredKey, _ = c.Interface.IgnoredKey(entry.Input, name)
	if len(key.Meant) == 0 && !key.Known() && c.Admitted.Allows(c.Release.Version) {
		var names []string
		for _, read := range c.Interface.EntryKeys(entry.Input) {
			names = append(names, read.Name)
		}
		if meant := nearest.Typo(name, names); meant != "" {
			key.Meant = []string{meant}
		}
	}
	return key, len(key.Meant) > 0 || key.Known()
}

// everRead returns the releases that read a key of an entry, under either name that its input has had.
func (c Call) everRead(input, key string) (facts.Span, bool) {
	bare := strings.TrimPrefix(input, "cluster_")
	if span, ok := c.Release.Module().EverKey("", "cluster_"+bare, key); ok {
		return span, true
	}
	return c.Release.Module().EverKey("", bare, key)
}

// isLost reports whether the key has a value that takes effect in no other way. An access entry's misnamed policies
// are left to the model of access entries.
func (k DroppedKey) isLost() bool {
	alsoSet := slices.ContainsFunc(k.Meant, func(meant string) bool { return !k.entry.Args.Get(meant).Unset() })
	misnamesPolicies := k.entry.Input == "access_entries" && model.MisnamedPolicies(k.entry.Args) == k.Name
	return !k.value.Unset() && !alsoSet && !misnamesPolicies && !k.isReadElsewhere()
}

// isReadElsewhere reports whether the root's own code may read the key, or another input or module that is handed the
// same object.
func (k DroppedKey) isReadElsewhere() bool {
	if k.call.holds(k.value) {
		return false
	}
	servesCall := func(c Call) bool {
		return slices.ContainsFunc(c.AllEntries(), func(e *model.ModuleEntry) bool { return c.reads(e, k.Name) && e.Shares(k.Name, k.value) })
	}
	return slices.ContainsFunc(Calls(k.call.model), servesCall) || usage.ReadsKey(k.call.model.Config, k.Name) || k.call.model.PassedOutOfSight(k.value)
}
