package github_test

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/bot/bottest"
	"github.com/ekscheck/ekscheck/internal/github"
	"github.com/ekscheck/ekscheck/internal/githubtest"
)

var _ interface {
	fs.ReadLinkFS
	checks.Hasher
	checks.Prefetcher
} = (*github.Tree)(nil)

func tree(t *testing.T, files githubtest.Files) (*bottest.Rig, *github.Tree) {
	t.Helper()
	r := bottest.New(t, nil, githubtest.Options{})
	repo := r.Worker.App.Repo(githubtest.Installation, github.Repository{ID: githubtest.RepositoryID, Owner: githubtest.Owner, Name: githubtest.Name})
	_, head, err := repo.Trees(t.Context(), r.Commit("main", nil), r.Commit("main", files))
	r.Must(err)
	return r, head
}

func TestTreeIsAFileSystem(t *testing.T) {
	r, head := tree(t, githubtest.Files{"a.tf": "a", "a/b/c.tf": "c", "a-b/é.tf": "", "link.tf": githubtest.Link("a/b/c.tf")})
	r.Must(fstest.TestFS(head, "a.tf", "a/b/c.tf", "a-b/é.tf", "link.tf"))
	if id, _ := head.Hash("a.tf"); id != "2e65efe2a145dda7ee51d1741299f848e5bf752e" {
		t.Errorf("hash %s", id)
	}

}

func TestLinksAreListedAndNotFollowed(t *testing.T) {
	_, head := tree(t, githubtest.Files{"real/f": "inside", "env/up": githubtest.Link("../real")})
	if target, err := fs.ReadLink(head, "env/up"); target != "../real" {
		t.Errorf("got %q, %v", target, err)
	}
	if _, err := fs.ReadFile(head, "env/up/f"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestContentArrivesExactly(t *testing.T) {
	files := githubtest.Files{"latin1": "caf\xe9", "binary": "a\x00b", "long": strings.Repeat("x", 600_000), "bom": "\ufeffa\r\nb"}
	for i := range 450 {
		files[fmt.Sprint("f", i)] = fmt.Sprint(i)
	}
	r, head := tree(t, files)
	r.Must(head.Prefetch(t.Context(), slices.Collect(maps.Keys(files))))
	for name, want := range files {
		if got, err := fs.ReadFile(head, name); string(got) != want {
			t.Errorf("%s differs: %v", name, err)
		}
	}
	if batches, single := r.Count("POST", "/graphql"), r.Count("GET", "/git/blobs/"); batches != 3 || single != 3 {
		t.Errorf("%d batches and %d single reads", batches, single)
	}
}

func TestTemplatesOfAFolderComeTogether(t *testing.T) {
	r, head := tree(t, githubtest.Files{"values/a.yaml": "a", "values/b.yaml": "b", "values/c.png": "c", "d.yaml": "d"})
	before := len(r.Requests())
	for _, name := range []string{"values/a.yaml", "values/b.yaml"} {
		_, err := fs.ReadFile(head, name)
		r.Must(err)
	}
	if requests := r.Requests()[before:]; len(requests) != 1 || len(requests[0].Blobs()) != 2 {
		t.Errorf("requests: %s", requests)
	}
}

func TestOutageIsNotAMissingFile(t *testing.T) {
	for _, fault := range []githubtest.Fault{githubtest.Outage, {Status: 404}, {Status: 200, Body: "{}"}} {
		r, head := tree(t, githubtest.Files{"f": "x"})
		r.SetFaults(func(githubtest.Request) githubtest.Fault { return fault })
		if _, err := fs.ReadFile(head, "f"); err == nil || errors.Is(err, fs.ErrNotExist) {
			t.Errorf("with status %d: %v", fault.Status, err)
		}
	}
}
