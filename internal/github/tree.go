package github

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

const (
	// maxLinks ends a loop of symbolic links.
	maxLinks       = 40
	readAheadFiles = 100
	readAheadBytes = 32 << 10
)

// Tree is a commit as an fs.FS. It knows every name, size and blob id, and reads contents when asked.
// It follows symbolic links only within the commit.
type Tree struct {
	ctx      context.Context // fs.FS has no way to pass one to a read.
	blobs    *blobStore
	entries  map[string]*entry
	children map[string][]string
	// twin is the commit with which this one is compared.
	twin *Tree
}

func newTree(ctx context.Context, blobs *blobStore) *Tree {
	top := &entry{name: ".", mode: fs.ModeDir | 0o555}
	return &Tree{ctx: ctx, blobs: blobs, entries: map[string]*entry{".": top}, children: map[string][]string{}}
}

func (t *Tree) add(name string, e *entry) {
	e.name = path.Base(name)
	_, known := t.entries[name]
	t.entries[name] = e
	if known {
		return
	}
	dir := path.Dir(name)
	if t.entries[dir] == nil {
		t.add(dir, &entry{mode: fs.ModeDir | 0o555})
	}
	t.children[dir] = append(t.children[dir], name)
}

// With returns a copy of the tree in which the files have the given contents.
func (t *Tree) With(files map[string][]byte) *Tree {
	changed := *t
	changed.entries, changed.children = maps.Clone(t.entries), maps.Clone(t.children)
	for name, dir := range changed.children {
		changed.children[name] = slices.Clip(dir)
	}
	for name, data := range files {
		id := blobID(data)
		t.blobs.keep(id, data)
		changed.add(name, &entry{mode: 0o444, id: id, size: int64(len(data))})
	}
	return &changed
}

// resolve returns the path that name leads to. It follows a link in the last element only if follow is set.
func (t *Tree) resolve(op, name string, follow bool) (string, error) {
	fail := func(err error) (string, error) { return "", &fs.PathError{Op: op, Path: name, Err: err} }
	if !fs.ValidPath(name) {
		return fail(fs.ErrInvalid)
	}
	at, rest := ".", strings.Split(name, "/")
	for links := 0; len(rest) > 0; {
		next := path.Join(at, rest[0])
		rest = rest[1:]
		e := t.entries[next]
		if e == nil {
			return fail(fs.ErrNotExist)
		}
		if e.mode&fs.ModeSymlink == 0 || len(rest) == 0 && !follow {
			at = next
			continue
		}
		target, err := t.blobs.read(t.ctx, e.id)
		if err != nil {
			return fail(err)
		}
		if links++; links > maxLinks || path.IsAbs(string(target)) {
			return fail(fs.ErrNotExist)
		}
		rest = append(strings.Split(string(target), "/"), rest...)
	}
	return at, nil
}

// Open implements fs.FS. It reads nothing until the file is read.
func (t *Tree) Open(name string) (fs.File, error) {
	target, err := t.resolve("open", name, true)
	if err != nil {
		return nil, err
	}
	info := *t.entries[target]
	info.name = path.Base(name)
	if !info.IsDir() {
		return &file{entry: &info, tree: t, path: target}, nil
	}
	dir := &folder{entry: &info}
	for _, child := range slices.Sorted(slices.Values(t.children[target])) {
		dir.left = append(dir.left, fs.FileInfoToDirEntry(t.entries[child]))
	}
	return dir, nil
}

// read returns a file's contents. A file that was not prefetched, such as a template, is seldom the only one of
// its folder to be wanted, so the small files of its kind there come in the same request.
func (t *Tree) read(name string) ([]byte, error) {
	id := t.entries[name].id
	if data, held := t.blobs.lookup(id); held {
		return data, nil
	}
	wanted := []string{name}
	for _, sibling := range t.children[path.Dir(name)] {
		if len(wanted) < readAheadFiles && path.Ext(sibling) == path.Ext(name) && t.entries[sibling].size <= readAheadBytes {
			wanted = append(wanted, sibling)
		}
	}
	if err := t.Prefetch(t.ctx, wanted); err != nil {
		return nil, err
	}
	return t.blobs.read(t.ctx, id)
}

// Lstat implements fs.ReadLinkFS.
func (t *Tree) Lstat(name string) (fs.FileInfo, error) {
	target, err := t.resolve("lstat", name, false)
	if err != nil {
		return nil, err
	}
	return t.entries[target], nil
}

// ReadLink implements fs.ReadLinkFS.
func (t *Tree) ReadLink(name string) (string, error) {
	link, err := t.resolve("readlink", name, false)
	if err != nil {
		return "", err
	}
	if t.entries[link].mode&fs.ModeSymlink == 0 {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: fs.ErrInvalid}
	}
	target, err := t.blobs.read(t.ctx, t.entries[link].id)
	return string(target), err
}

// Hash implements checks.Hasher.
func (t *Tree) Hash(name string) (string, bool) {
	if e := t.entries[name]; e != nil && !e.IsDir() {
		return e.id, true
	}
	return "", false
}

// Prefetch implements checks.Prefetcher. The same paths of the twin come along, since a comparison reads both.
func (t *Tree) Prefetch(ctx context.Context, names []string) error {
	var files []*entry
	for _, name := range names {
		for _, e := range []*entry{t.entries[name], t.twin.entries[name]} {
			if e != nil && !e.IsDir() {
				files = append(files, e)
			}
		}
	}
	return t.blobs.prefetch(ctx, files)
}
