package terraform

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

const (
	maxLinks = 40

	errLinkLoop    = limitError("the symbolic link leads back to itself")
	errLinkEscapes = limitError("the symbolic link leads out of the repository")
	errLinkHidden  = limitError("the symbolic link leads into a folder that is never read")
)

// Resolve returns the file or folder that name stands for once symbolic links are followed.
// It reports false if there is none in the repository.
func (t *Tree) Resolve(name string) (string, bool) {
	resolved, _, ok := t.follow(name)
	return resolved, ok
}

// Route returns the paths that decide what name stands for: each link on the way, then where it ends,
// whether or not anything is there.
func (t *Tree) Route(name string) []string {
	resolved, links, _ := t.follow(name)
	return append(links, resolved)
}

func (t *Tree) follow(name string) (resolved string, links []string, ok bool) {
	name = path.Clean(name)
	if e := t.index.entries[name]; e != nil && !e.link || t.index.isFolder(name) {
		return name, nil, true
	}
	if len(t.index.links) == 0 || !fs.ValidPath(name) {
		return name, nil, false
	}
	resolved = "."
	for rest := name; rest != ""; {
		var step string
		step, rest, _ = strings.Cut(rest, "/")
		next := path.Join(resolved, step)
		e := t.index.entries[next]
		switch {
		case next == "..":
			t.refuse(links[0], errLinkEscapes)
			return name, links, false
		case t.index.isFolder(next) || e != nil && !e.link && rest == "":
			resolved = next
		case e == nil && len(links) > 0 && slices.Contains(skippedFolders, step):
			t.refuse(links[0], errLinkHidden)
			return name, links, false
		case e == nil || !e.link:
			return path.Join(next, rest), links, false
		case len(links) == maxLinks:
			t.refuse(links[0], errLinkLoop)
			return name, links, false
		default:
			links = append(links, next)
			target := t.linkTarget(next)
			if target == "" || path.IsAbs(target) {
				t.refuse(links[0], errLinkEscapes)
				return name, links, false
			}
			rest = strings.TrimSuffix(target+"/"+rest, "/")
		}
	}
	return resolved, links, true
}

func (t *Tree) linkTarget(name string) string {
	if t.parent != nil {
		return t.parent.linkTarget(name)
	}
	return t.links.get(name, func() string {
		target, err := fs.ReadLink(t.fsys, name)
		if err != nil {
			t.refuse(name, err)
		}
		return target
	})
}

// Links returns the paths of the symbolic links, sorted. The caller must not change the result.
func (t *Tree) Links() []string { return t.index.links }
