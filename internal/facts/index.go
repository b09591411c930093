package facts

import (
	"strings"
	"sync"

	"github.com/ekscheck/ekscheck/internal/versions"
)

// index holds by name the facts of an Interface that rules ask for many times over. Each part is built on first use.
type index struct {
	inputs    func() map[string]Input
	outputs   func() map[string]bool
	providers func() map[string]versions.Range
	// terraform has one entry, with no name.
	terraform func() map[string]versions.Range
	// keys is by input, and then by key.
	keys func() map[string]func() map[string]Key
}

type indexKey struct {
	release versions.Version
	dir     string
}

func (i Interface) indexed() *index {
	if i.index == nil {
		return newIndex(i)
	}
	return i.index
}

// indexOf returns nil for a folder that does not exist, and keeps nothing: a repository can name any number of them.
func (m *ModuleFacts) indexOf(i Interface) *index {
	m.mu.Lock()
	defer m.mu.Unlock()
	key := indexKey{i.release.Version, i.dir}
	if m.indexes[key] == nil {
		for range i.all("folder", "\t") {
			m.indexes[key] = newIndex(i)
		}
	}
	return m.indexes[key]
}

func newIndex(i Interface) *index {
	return &index{
		inputs:    byName(i, "input", row.input),
		outputs:   byName(i, "output", func(row) bool { return true }),
		providers: byName(i, "provider", func(r row) versions.Range { return versions.MustParseRange(r.values.next()) }),
		terraform: byName(i, "terraform", func(r row) versions.Range {
			required, _ := versions.ParseModuleRange(r.values.next())
			return required
		}),
		keys: sync.OnceValue(i.keysByInput),
	}
}

func (i Interface) keysByInput() map[string]func() map[string]Key {
	inputs := map[string]func() map[string]Key{}
	for r := range i.all("key", "") {
		if input, _, _ := strings.Cut(r.name, "."); inputs[input] == nil {
			inputs[input] = sync.OnceValue(func() map[string]Key {
				keys := map[string]Key{}
				for _, key := range i.EntryKeys(input) {
					keys[key.Name] = key
				}
				return keys
			})
		}
	}
	return inputs
}

func byName[T Input | bool | versions.Range](i Interface, kind string, decode func(row) T) func() map[string]T {
	return sync.OnceValue(func() map[string]T {
		facts := map[string]T{}
		for r := range i.all(kind, "") {
			facts[r.name] = decode(r)
		}
		return facts
	})
}
