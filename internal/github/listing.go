package github

import (
	"context"
	"fmt"
	"io/fs"
	"path"

	gh "github.com/google/go-github/v60/github"
	"golang.org/x/sync/errgroup"
)

// maxEntries stops a tree that names the same subtree over and over.
const maxEntries = 1_000_000

// Trees returns two commits as file systems, whose reads end with ctx. A fork's commit is read through the
// base repository.
func (r *Repo) Trees(ctx context.Context, baseSHA, headSHA string) (base, head *Tree, err error) {
	blobs := &blobStore{repo: r, held: map[string][]byte{}}
	base, head = newTree(ctx, blobs), newTree(ctx, blobs)
	base.twin, head.twin = head, base
	group, listing := errgroup.WithContext(ctx)
	group.Go(func() error { return r.listTree(listing, base, ".", baseSHA) })
	group.Go(func() error { return r.listTree(listing, head, ".", headSHA) })
	if err := group.Wait(); err != nil {
		return nil, nil, fmt.Errorf("listing files: %w", err)
	}
	return base, head, nil
}

// listTree adds all that is below dir. Where GitHub cuts the list short, it lists one level and descends.
func (r *Repo) listTree(ctx context.Context, t *Tree, dir, id string) error {
	get := func(recursive bool) (*gh.Tree, error) {
		return call(ctx, r.client, func() (*gh.Tree, *gh.Response, error) {
			return r.rest.Git.GetTree(ctx, r.Owner, r.Name, id, recursive)
		})
	}
	listed, err := get(true)
	descend := listed.GetTruncated()
	if descend {
		listed, err = get(false)
	}
	if err != nil {
		return err
	}
	if listed.GetTruncated() || len(t.entries)+len(listed.Entries) > maxEntries {
		return &Error{Message: "the repository has too many files to list", Permanent: true}
	}
	for _, e := range listed.Entries {
		if !fs.ValidPath(e.GetPath()) || e.GetPath() == "." {
			continue // No checkout holds such a name.
		}
		name := path.Join(dir, e.GetPath())
		t.add(name, entryOf(e))
		if descend && e.GetType() == "tree" {
			if err := r.listTree(ctx, t, name, e.GetSHA()); err != nil {
				return err
			}
		}
	}
	return nil
}

func entryOf(e *gh.TreeEntry) *entry {
	switch {
	case e.GetType() != "blob":
		return &entry{mode: fs.ModeDir | 0o555} // A submodule is an empty folder, as in a checkout.
	case e.GetMode() == "120000":
		return &entry{mode: fs.ModeSymlink | 0o444, id: e.GetSHA(), size: int64(e.GetSize())}
	}
	return &entry{mode: 0o444, id: e.GetSHA(), size: int64(e.GetSize())}
}
