package worktree

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"sync"

	"github.com/ekscheck/ekscheck/internal/gittree"
)

// Base returns the commit that ref names, and the one at which HEAD left its history.
func (t *Tree) Base(ctx context.Context, ref string) (tip, mergeBase *Commit, err error) {
	top := t.root.Name()
	if t.isFolder == nil {
		return nil, nil, fmt.Errorf("--base needs git and a git repository, and %s is not tracked in one", top)
	}
	tipID, err := gitLine(ctx, top, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return nil, nil, fmt.Errorf("--base %s: the repository has no such branch, tag or commit%s", ref, t.shallowHint(ctx))
	}
	baseID, err := gitLine(ctx, top, "merge-base", tipID, "HEAD")
	if err != nil {
		return nil, nil, fmt.Errorf("--base %s: it has no commit in common with HEAD%s", ref, t.shallowHint(ctx))
	}
	if err := t.findUnmodified(ctx); err != nil {
		return nil, nil, err
	}
	if mergeBase, err = t.commit(ctx, baseID); err != nil || tipID == baseID {
		return mergeBase, mergeBase, err
	}
	tip, err = t.commit(ctx, tipID)
	return tip, mergeBase, err
}

func (t *Tree) shallowHint(ctx context.Context) string {
	if shallow, _ := gitLine(ctx, t.root.Name(), "rev-parse", "--is-shallow-repository"); shallow == "true" {
		return "; the clone is shallow, so run git fetch --unshallow, or give actions/checkout fetch-depth: 0"
	}
	return ""
}

func (t *Tree) findUnmodified(ctx context.Context) error {
	listing, err := git(ctx, t.root.Name(), "", "ls-files", "-z", "-v", "--stage", "--cached", "--modified")
	t.unmodified = map[string]string{}
	for record := range records(listing) {
		about, name, _ := strings.Cut(record, "\t")
		// A file is listed as H, and then again as C if it has changed. Git does not watch one with another tag.
		if fields := strings.Fields(about); fields[0] == "H" {
			t.unmodified[name] = fields[2]
		} else {
			delete(t.unmodified, name)
		}
	}
	return err
}

// Commit is a commit's files. One that the working tree has unchanged is read from the disk, so that it has the same
// bytes in both even where git converts line endings.
type Commit struct {
	*gittree.FS
	tree *Tree

	mu    sync.Mutex
	blobs map[string][]byte
}

func (t *Tree) commit(ctx context.Context, id string) (*Commit, error) {
	listing, err := git(ctx, t.root.Name(), "", "ls-tree", "-r", "-z", "--full-tree", id)
	if err != nil {
		return nil, err
	}
	var entries []gittree.Entry
	for record := range records(listing) {
		about, name, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(about); fields[1] == "blob" {
			entries = append(entries, gittree.Entry{Path: name, ID: fields[2], Link: fields[0] == gittree.LinkMode, Size: gittree.UnknownSize})
		}
	}
	c := &Commit{tree: t, blobs: map[string][]byte{}}
	c.FS = gittree.New(entries, func(e gittree.Entry) ([]byte, error) { return c.read(ctx, e) })
	return c, nil
}

func (c *Commit) read(ctx context.Context, e gittree.Entry) ([]byte, error) {
	if !e.Link && c.tree.unmodified[e.Path] == e.ID {
		return fs.ReadFile(c.tree, e.Path)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, ok := c.blobs[e.ID]; !ok {
		if err := c.fetch(ctx, []string{e.ID}); err != nil {
			return nil, err
		}
	}
	return c.blobs[e.ID], nil
}

// Prefetch implements checks.Prefetcher.
func (c *Commit) Prefetch(ctx context.Context, paths []string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	var ids []string
	for _, name := range paths {
		if id, ok := c.Hash(name); ok && c.tree.unmodified[name] != id && c.blobs[id] == nil {
			ids = append(ids, id)
		}
	}
	if ids == nil {
		return nil
	}
	return c.fetch(ctx, ids)
}

// fetch reads blobs with one git command, which answers each with "ID blob SIZE", its bytes and a newline.
func (c *Commit) fetch(ctx context.Context, ids []string) error {
	out, err := git(ctx, c.tree.root.Name(), strings.Join(ids, "\n")+"\n", "cat-file", "--batch")
	if err != nil {
		return err
	}
	for _, id := range ids {
		header, rest, _ := bytes.Cut(out, []byte("\n"))
		size, err := strconv.Atoi(strings.TrimPrefix(string(header), id+" blob "))
		if err != nil || size >= len(rest) {
			return errors.New("git cat-file: " + string(header))
		}
		c.blobs[id], out = rest[:size:size], rest[size+1:]
	}
	return nil
}
