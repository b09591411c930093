package github

import (
	"context"
	"maps"
	"path"
	"slices"

	"github.com/ekscheck/ekscheck/internal/gittree"
)

const (
	readAheadFiles = 100
	readAheadBytes = 32 << 10
)

// Tree is a commit as an fs.FS. It knows every name, size and blob id, and reads contents when asked.
type Tree struct {
	*gittree.FS
	ctx     context.Context // fs.FS has no way to pass one to a read.
	blobs   *blobStore
	entries listing
	// twin is the commit with which this one is compared.
	twin listing
}

func newTree(ctx context.Context, blobs *blobStore, entries, twin listing) *Tree {
	t := &Tree{ctx: ctx, blobs: blobs, entries: entries, twin: twin}
	t.FS = gittree.New(slices.Collect(maps.Values(entries)), t.read)
	return t
}

// read returns a blob. A file that was not prefetched, such as a template, is seldom the only one of its folder to
// be wanted, so the small files of its kind there come in the same request.
func (t *Tree) read(e gittree.Entry) ([]byte, error) {
	if data, held := t.blobs.lookup(e.ID); held {
		return data, nil
	}
	dir := path.Dir(e.Path)
	siblings, err := t.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	wanted := []string{e.Path}
	for _, sibling := range siblings {
		name := path.Join(dir, sibling.Name())
		if len(wanted) < readAheadFiles && path.Ext(name) == path.Ext(e.Path) && t.entries[name].Size <= readAheadBytes {
			wanted = append(wanted, name)
		}
	}
	if err := t.Prefetch(t.ctx, wanted); err != nil {
		return nil, err
	}
	return t.blobs.read(t.ctx, e.ID)
}

// Prefetch implements checks.Prefetcher. The same paths of the twin come along, since a comparison reads both.
func (t *Tree) Prefetch(ctx context.Context, names []string) error {
	var files []gittree.Entry
	for _, name := range names {
		for _, commit := range []listing{t.entries, t.twin} {
			if e, ok := commit[name]; ok {
				files = append(files, e)
			}
		}
	}
	return t.blobs.prefetch(ctx, files)
}
