package terraform

import (
	"maps"
	"slices"
)

// With returns the tree as it would be with these files written. What they do not touch is not parsed again.
func (t *Tree) With(files map[string][]byte) *Tree {
	edited := make(map[string]*blob, len(files))
	for name, content := range files {
		name, _ = t.Resolve(name)
		edited[name] = t.cache.newBlob(name, content)
	}
	return &Tree{
		ctx:     t.ctx,
		cache:   t.cache,
		index:   t.index.with(slices.Collect(maps.Keys(edited))),
		parent:  t,
		edited:  edited,
		skipped: map[Skip]bool{},
	}
}

// overlays reports whether the module in dir has a file that the overlay wrote.
func (t *Tree) overlays(dir string) bool {
	return slices.ContainsFunc(t.index.folders[dir], func(name string) bool {
		written := t.edited[name] != nil
		if t.index.entries[name].link && IsConfig(name) {
			resolved, _ := t.Resolve(name)
			written = t.edited[resolved] != nil
		}
		return written && IsConfig(name)
	})
}
