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
	"strings"
)

// Open returns the repository that holds the folder or file called name, or else just that folder.
func Open(ctx context.Context, name string) (*Tree, error) {
	target, folder, err := locate(name)
	if err != nil {
		return nil, err
	}
	top, isFolder, err := repository(ctx, target, folder)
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

// repository returns the top of the repository around target and its listing, or folder itself and nil.
func repository(ctx context.Context, target, folder string) (top string, isFolder map[string]bool, err error) {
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
	isFolder = withFolders(listing)
	inside, err := filepath.Rel(top, target)
	if kind, listed := isFolder[filepath.ToSlash(inside)]; err != nil || !listed || kind != (target == folder) {
		return folder, nil, nil // Git ignores it, yet it is what was asked for.
	}
	return top, isFolder, nil
}

// withFolders returns the paths of a listing and their folders, and whether each is a folder.
func withFolders(listing []byte) map[string]bool {
	isFolder := map[string]bool{".": true}
	for name := range records(listing) {
		if !isFolder[name] {
			isFolder[name] = false
		}
		for dir := path.Dir(name); !isFolder[dir] && !strings.HasSuffix(name, "/"); dir = path.Dir(dir) {
			isFolder[dir] = true
		}
	}
	return isFolder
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
