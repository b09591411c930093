package terraform

import (
	"context"
	"fmt"
	"slices"
)

// hasher is a file system that knows its files' git blob ids without reading them.
type hasher interface {
	Hash(path string) (id string, ok bool)
}

// prefetcher is a file system for which one read of many files is cheaper than many reads of one.
type prefetcher interface {
	Prefetch(ctx context.Context, paths []string) error
}

// offeredHash returns the blob id that the file system knows for name, or "".
func (t *Tree) offeredHash(name string) string {
	if h, ok := t.fsys.(hasher); ok {
		if id, ok := h.Hash(name); ok {
			return id
		}
	}
	return ""
}

func (t *Tree) cacheKey(name string) hashedPath { return hashedPath{name, t.offeredHash(name)} }

// Prefetch tells a remote tree that these files are about to be read. It leaves out what the limits would refuse.
func (t *Tree) Prefetch(paths []string) {
	if t.parent != nil {
		t.parent.Prefetch(paths)
		return
	}
	remote, ok := t.fsys.(prefetcher)
	if !ok {
		return
	}
	var wanted []string
	var total int64
	for _, name := range paths {
		if t.index.entries[name] == nil || t.cache.find(t.cacheKey(name)) != nil {
			continue
		}
		if size, err := t.size(name); err == nil && size <= maxFileBytes && total+size <= maxRunBytes && len(wanted) < maxRunFiles {
			wanted = append(wanted, name)
			total += size
		}
	}
	if len(wanted) == 0 {
		return
	}
	if err := remote.Prefetch(t.ctx, wanted); err != nil {
		t.fail(fmt.Errorf("reading %d files: %w", len(wanted), err))
	}
}

// prefetchConfiguration waits for the first parse, so that a change with no Terraform in it fetches nothing.
func (t *Tree) prefetchConfiguration() {
	if _, remote := t.fsys.(prefetcher); !remote {
		return
	}
	t.prefetched.Do(func() {
		t.Prefetch(slices.DeleteFunc(slices.Clone(t.Paths()), func(name string) bool { return !IsHCL(name) }))
	})
}
