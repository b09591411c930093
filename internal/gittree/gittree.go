// Package gittree presents the listing of a git commit as a file system whose contents are fetched on demand.
package gittree

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// UnknownSize is the Size of an entry that must be read to learn it.
const UnknownSize = -1

// LinkMode is the mode that git lists for a symbolic link.
const LinkMode = "120000"

// Entry is a file or a symbolic link.
type Entry struct {
	Path string
	// ID is the blob id.
	ID   string
	Link bool
	Size int64
}

// FS implements fs.ReadDirFS, fs.ReadLinkFS and checks.Hasher. It follows no link: one reads as its target's name.
type FS struct {
	nodes map[string]*node
	read  func(Entry) ([]byte, error)
}

// New returns the tree with these entries. It calls read each time that it needs a blob.
func New(entries []Entry, read func(Entry) ([]byte, error)) *FS {
	f := &FS{read: read}
	f.nodes = map[string]*node{".": {fsys: f, entry: Entry{Path: "."}, mode: fs.ModeDir}}
	for _, e := range entries {
		n := &node{fsys: f, entry: e}
		if e.Link {
			n.mode = fs.ModeSymlink
		}
		if fs.ValidPath(e.Path) {
			f.add(n)
		}
	}
	return f
}

func (f *FS) add(n *node) {
	f.nodes[n.entry.Path] = n
	dir := path.Dir(n.entry.Path)
	if f.nodes[dir] == nil {
		f.add(&node{fsys: f, entry: Entry{Path: dir}, mode: fs.ModeDir})
	}
	f.nodes[dir].children = append(f.nodes[dir].children, n)
}

func (f *FS) find(op, name string) (*node, error) {
	if n := f.nodes[name]; n != nil {
		return n, nil
	}
	return nil, &fs.PathError{Op: op, Path: name, Err: fs.ErrNotExist}
}

// Open implements fs.FS.
func (f *FS) Open(name string) (fs.File, error) {
	n, err := f.find("open", name)
	if err != nil {
		return nil, err
	}
	if n.IsDir() {
		return &folder{file{bytes.NewReader(nil), n}, n.list()}, nil
	}
	content, err := f.read(n.entry)
	return file{bytes.NewReader(content), n}, err
}

// ReadDir implements fs.ReadDirFS.
func (f *FS) ReadDir(name string) ([]fs.DirEntry, error) {
	n, err := f.find("readdir", name)
	if err != nil {
		return nil, err
	}
	return n.list(), nil
}

// Lstat implements fs.ReadLinkFS.
func (f *FS) Lstat(name string) (fs.FileInfo, error) {
	n, err := f.find("lstat", name)
	if err != nil {
		return nil, err
	}
	return n.Info()
}

// ReadLink implements fs.ReadLinkFS.
func (f *FS) ReadLink(name string) (string, error) {
	n, err := f.find("readlink", name)
	if err != nil {
		return "", err
	}
	if !n.entry.Link {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: fs.ErrInvalid}
	}
	target, err := f.read(n.entry)
	return string(target), err
}

// Hash implements checks.Hasher.
func (f *FS) Hash(name string) (string, bool) {
	n := f.nodes[name]
	if n == nil || n.IsDir() {
		return "", false
	}
	return n.entry.ID, true
}

// node is an entry or a folder, as an fs.DirEntry.
type node struct {
	fsys     *FS
	entry    Entry
	mode     fs.FileMode
	children []fs.DirEntry
}

func (n *node) Name() string      { return path.Base(n.entry.Path) }
func (n *node) IsDir() bool       { return n.mode.IsDir() }
func (n *node) Type() fs.FileMode { return n.mode }

func (n *node) Info() (fs.FileInfo, error) {
	if n.entry.Size != UnknownSize {
		return info{n, n.entry.Size}, nil
	}
	content, err := n.fsys.read(n.entry)
	return info{n, int64(len(content))}, err
}

func (n *node) list() []fs.DirEntry {
	return slices.SortedFunc(slices.Values(n.children), func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
}

type info struct {
	*node
	size int64
}

func (i info) Size() int64       { return i.size }
func (i info) Mode() fs.FileMode { return i.mode | 0o444 }
func (info) ModTime() time.Time  { return time.Time{} }
func (info) Sys() any            { return nil }

type file struct {
	*bytes.Reader
	node *node
}

func (f file) Stat() (fs.FileInfo, error) { return info{f.node, f.Size()}, nil }
func (file) Close() error                 { return nil }

type folder struct {
	file
	unread []fs.DirEntry
}

func (f *folder) ReadDir(count int) ([]fs.DirEntry, error) {
	if count > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if count <= 0 || count > len(f.unread) {
		count = len(f.unread)
	}
	entries := f.unread[:count]
	f.unread = f.unread[count:]
	return entries, nil
}
