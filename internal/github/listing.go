package github

import (
	"context"
	"fmt"
	"io/fs"
	"path"

	gh "github.com/google/go-github/v60/github"
	"golang.org/x/sync/errgroup"

	"github.com/ekscheck/ekscheck/internal/gittree"
)

// maxEntries stops a tree that names the same subtree over and over.
const maxEntries = 1_000_000

// Trees returns two commits as file systems, whose reads end with ctx. A fork's commit is read through the
// base repository.
func (r *Repo) Trees(ctx context.Context, baseSHA, headSHA string) (base, head *Tree, err error) {
	before, after := &lister{Repo: r, files: listing{}}, &lister{Repo: r, files: listing{}}
	group, listCtx := errgroup.WithContext(ctx)
	group.Go(func() error { return before.list(listCtx, ".", baseSHA) })
	group.Go(func() error { return after.list(listCtx, ".", headSHA) })
	if err := group.Wait(); err != nil {
		return nil, nil, fmt.Errorf("listing files: %w", err)
	}
	blobs := &blobStore{repo: r, held: map[string][]byte{}}
	return newTree(ctx, blobs, before.files, after.files), newTree(ctx, blobs, after.files, before.files), nil
}

// listing holds the files and symbolic links of a commit, by path.
type listing map[string]gittree.Entry

type lister struct {
	*Repo
	files listing
	// listed counts folders too.
	listed int
}

// list adds all that is below dir. Where GitHub cuts the list short, it lists one level and descends.
func (l *lister) list(ctx context.Context, dir, id string) error {
	get := func(recursive bool) (*gh.Tree, error) {
		return call(ctx, l.client, func() (*gh.Tree, *gh.Response, error) {
			return l.rest.Git.GetTree(ctx, l.Owner, l.Name, id, recursive)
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
	if l.listed += len(listed.Entries); listed.GetTruncated() || l.listed > maxEntries {
		return &Error{Message: "the repository has too many files to list", Permanent: true}
	}
	for _, e := range listed.Entries {
		if !fs.ValidPath(e.GetPath()) || e.GetPath() == "." {
			continue // No checkout holds such a name.
		}
		name := path.Join(dir, e.GetPath())
		if e.GetType() == "blob" {
			l.files[name] = gittree.Entry{Path: name, ID: e.GetSHA(), Link: e.GetMode() == gittree.LinkMode, Size: int64(e.GetSize())}
		} else if descend && e.GetType() == "tree" {
			if err := l.list(ctx, name, e.GetSHA()); err != nil {
				return err
			}
		}
	}
	return nil
}
