package facts

import "slices"

// IgnoredKey is a known mistake in an entry of one of the eks module's maps.
type IgnoredKey struct {
	// Meant lists the keys that together do what was intended.
	Meant []string `yaml:"meant"`
	// List is true when the right key takes a list of what the wrong one held.
	List bool `yaml:"list"`
}

type ignoredKeyTable struct {
	Inputs []string              `yaml:"inputs"`
	Keys   map[string]IgnoredKey `yaml:"keys"`
}

var ignoredKeys = lazy[[]ignoredKeyTable]("ignored-keys")

// IgnoredKey reports whether this release drops a key that is a known mistake
// in that input, and gives the keys that it reads instead.
func (i Interface) IgnoredKey(input, key string) (IgnoredKey, bool) {
	unread := func(name string) bool {
		_, read := i.EntryKey(input, name)
		return !read
	}
	if !i.is(EKS, rootDir) || !unread(key) {
		return IgnoredKey{}, false
	}
	for _, table := range ignoredKeys() {
		if ignored, ok := table.Keys[key]; ok && slices.Contains(table.Inputs, input) {
			ignored.Meant = slices.DeleteFunc(slices.Clone(ignored.Meant), unread)
			return ignored, len(ignored.Meant) > 0
		}
	}
	return IgnoredKey{}, false
}
