package terraform

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

var skippedFolders = []string{".git", ".terraform", ".terragrunt-cache", "node_modules"}

// index is the listing of a tree. It does not change once it is made.
type index struct {
	paths, links []string
	// modules holds the folders with configuration.
	modules []string
	entries map[string]*entry
	// folders holds every folder, with the paths of the files directly in it.
	folders map[string][]string
}

// entry is a file or a symbolic link.
type entry struct {
	link bool
	// listed is nil for a file that an overlay added.
	listed fs.DirEntry
}

func list(ctx context.Context, fsys fs.FS) (*index, error) {
	x := &index{entries: map[string]*entry{}, folders: map[string][]string{".": nil}}
	err := fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && name != "." && slices.Contains(skippedFolders, d.Name()):
			return fs.SkipDir
		case d.IsDir():
			return ctx.Err()
		case d.Type().IsRegular() || d.Type()&fs.ModeSymlink != 0:
			x.entries[name] = &entry{link: !d.Type().IsRegular(), listed: d}
		}
		return nil
	})
	x.arrange()
	return x, err
}

// arrange derives all else from the entries.
func (x *index) arrange() {
	x.paths = slices.Sorted(maps.Keys(x.entries))
	for _, name := range x.paths {
		if x.entries[name].link {
			x.links = append(x.links, name)
		}
		dir := path.Dir(name)
		x.folders[dir] = append(x.folders[dir], name)
		for dir = path.Dir(dir); !x.isFolder(dir); dir = path.Dir(dir) {
			x.folders[dir] = nil
		}
	}
	for dir, files := range x.folders {
		if slices.ContainsFunc(files, IsConfig) {
			x.modules = append(x.modules, dir)
		}
	}
	slices.Sort(x.modules)
}

// with returns an index in which all the names are plain files.
func (x *index) with(names []string) *index {
	names = slices.DeleteFunc(names, func(name string) bool { return x.entries[name] != nil })
	if len(names) == 0 {
		return x
	}
	grown := &index{entries: maps.Clone(x.entries), folders: map[string][]string{".": nil}}
	for _, name := range names {
		grown.entries[name] = &entry{}
	}
	grown.arrange()
	return grown
}

func (x *index) isFolder(name string) bool {
	_, ok := x.folders[name]
	return ok
}

// below returns the paths at any depth in dir, and the prefix that they share.
func (x *index) below(dir string) (prefix string, paths []string) {
	if dir == "." {
		return "", x.paths
	}
	prefix = dir + "/"
	start, _ := slices.BinarySearch(x.paths, prefix)
	end := start
	for end < len(x.paths) && strings.HasPrefix(x.paths[end], prefix) {
		end++
	}
	return prefix, x.paths[start:end]
}
