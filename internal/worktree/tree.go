// Package worktree gives the command line its trees: the files on disk, and commits read through git.
package worktree

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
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
}

// Open returns the repository that holds the folder or file called name, or else just that folder.
func Open(ctx context.Context, name string) (*Tree, error) {
	target, folder, err := locate(name)
	if err != nil {
		return nil, err
	}
	top, isFolder, err := repository(ctx, folder)
	if err != nil {
		return nil, err
	}
	inside, err := filepath.Rel(top, target)
	if err != nil {
		return nil, err
	}
	t := &Tree{Path: filepath.ToSlash(inside), isFolder: isFolder}
	if t.root, err = os.OpenRoot(top); err != nil {
		return nil, err
	}
	t.disk = t.root.FS()
	return t, nil
}

// locate returns the real path of name, and the folder that it is or is in.
func locate(name string) (target, folder string, err error) {
	info, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", "", fmt.Errorf("%s: no such file or folder", name)
	} else if err != nil {
		return "", "", err
	}
	if target, err = filepath.Abs(name); err != nil {
		return "", "", err
	}
	if target, err = filepath.EvalSymlinks(target); err != nil || info.IsDir() {
		return target, target, err
	}
	return target, filepath.Dir(target), nil
}

// repository returns the top of the repository around folder and its listing, or folder itself and nil.
func repository(ctx context.Context, folder string) (top string, isFolder map[string]bool, err error) {
	top, found := findTop(folder)
	if !found {
		return folder, nil, nil
	}
	listing, err := git(ctx, top, "", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	switch {
	case errors.Is(err, exec.ErrNotFound), err != nil && strings.Contains(err.Error(), "not a git repository"):
		return folder, nil, nil
	case err != nil:
		return "", nil, err
	}
	isFolder = map[string]bool{".": true}
	for name := range records(listing) {
		if !isFolder[name] {
			isFolder[name] = false
		}
		for dir := path.Dir(name); !isFolder[dir] && !strings.HasSuffix(name, "/"); dir = path.Dir(dir) {
			isFolder[dir] = true
		}
	}
	if inside, err := filepath.Rel(top, folder); err != nil || !isFolder[filepath.ToSlash(inside)] {
		return folder, nil, nil // Git ignores the folder, yet it is the one asked for.
	}
	return top, isFolder, nil
}

// findTop returns the nearest folder, from dir up, that has a .git. Asking git would add a twentieth to a small check.
func findTop(dir string) (string, bool) {
	for {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir, true
		}
		if dir == filepath.Dir(dir) {
			return "", false
		}
		dir = filepath.Dir(dir)
	}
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
	if t.isFolder == nil {
		return entries, err
	}
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		isFolder, listed := t.isFolder[path.Join(name, e.Name())]
		return !listed || e.IsDir() && !isFolder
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
