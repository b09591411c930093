// Package worktree gives the command line its trees: the files on disk, and commits read through git.
package worktree

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// Tree is a working tree, or a plain folder, as a file system that cannot reach outside it.
// In a repository it holds what a commit of everything would: no ignored file and no submodule.
type Tree struct {
	// Path is the folder or file that was opened, relative to the top.
	Path string

	root *os.Root
	disk fs.FS
	// isFolder holds the paths that git lists and their folders. It is nil outside a repository.
	isFolder map[string]bool
	// unmodified holds the blob ids of the files that are as git last saw them. Base fills it.
	unmodified map[string]string
	// leftOut holds the files outside a sparse checkout. The base goes without them too, or they would look deleted.
	leftOut map[string]bool
}

// Close releases the folder.
func (t *Tree) Close() error { return t.root.Close() }

// Open implements fs.FS.
func (t *Tree) Open(name string) (fs.File, error) {
	if _, listed := t.isFolder[name]; !listed && t.isFolder != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return t.disk.Open(name)
}

// ReadDir implements fs.ReadDirFS.
func (t *Tree) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(t.disk, name)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		isFolder, listed := t.isFolder[path.Join(name, e.Name())]
		// A name that is not UTF-8 cannot be opened through an fs.FS. The App passes over it too.
		return !fs.ValidPath(e.Name()) || t.isFolder != nil && (!listed || e.IsDir() && !isFolder)
	}), err
}

// ReadLink implements fs.ReadLinkFS.
func (t *Tree) ReadLink(name string) (string, error) {
	target, err := fs.ReadLink(t.disk, name)
	return filepath.ToSlash(target), err
}

// Lstat implements fs.ReadLinkFS.
func (t *Tree) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(t.disk, name) }

// Hash implements checks.Hasher.
func (t *Tree) Hash(name string) (string, bool) {
	id, ok := t.unmodified[name]
	return id, ok
}
