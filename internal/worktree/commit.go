package worktree

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"sync"

	"github.com/ekscheck/ekscheck/internal/gittree"
)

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
		if fields := strings.Fields(about); fields[1] == "blob" && !t.leftOut[name] {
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

// fetch reads blobs with one git command.
func (c *Commit) fetch(ctx context.Context, ids []string) error {
	out, err := git(ctx, c.tree.root.Name(), strings.Join(ids, "\n")+"\n", "cat-file", "--batch")
	if err != nil {
		return err
	}
	for _, id := range ids {
		content, rest, ok := cutBlob(out)
		if !ok {
			return fmt.Errorf("git cat-file: the repository lacks the blob %s", id)
		}
		c.blobs[id], out = content, rest
	}
	return nil
}

// cutBlob takes one answer of git cat-file --batch. For a blob that is "ID blob SIZE", its bytes and a newline.
func cutBlob(out []byte) (content, rest []byte, ok bool) {
	header, rest, _ := bytes.Cut(out, []byte("\n"))
	_, digits, _ := strings.Cut(string(header), " blob ")
	size, err := strconv.Atoi(digits)
	if err != nil || size >= len(rest) {
		return nil, nil, false
	}
	return rest[:size:size], rest[size+1:], true
}
