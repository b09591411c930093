package terraform

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

// files maps a path to its content, or to "-> TARGET" for a symbolic link.
type files map[string]string

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, content := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
		if target, ok := strings.CutPrefix(content, "-> "); ok {
			fsys[name] = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
		}
	}
	return fsys
}

func open(t *testing.T, fsys fs.FS, cache *Cache) *Tree {
	t.Helper()
	tree, err := Open(t.Context(), fsys, cache)
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func (f files) open(t *testing.T) *Tree {
	t.Helper()
	return open(t, f.fs(), NewCache())
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// remote offers hashes and batches, and records what is asked of it.
type remote struct {
	fstest.MapFS
	opened  []string
	batches [][]string
	broken  string
}

var errOutage = errors.New("outage")

func (r *remote) Open(name string) (fs.File, error) {
	if name == r.broken {
		return nil, errOutage
	}
	r.opened = append(r.opened, name)
	return r.MapFS.Open(name)
}

func (r *remote) Hash(name string) (string, bool) { return hashBlob(r.MapFS[name].Data), true }

func (r *remote) Prefetch(_ context.Context, paths []string) error {
	r.batches = append(r.batches, paths)
	return nil
}

func TestListingSkipsCaches(t *testing.T) {
	tree := files{"a/main.tf": "", "a/.terraform/m/main.tf": "", "x/node_modules/b.tf": "", ".terragrunt-cache/c.tf": "", "d/.#main.tf": ""}.open(t)
	equal(t, "paths", tree.Paths(), []string{"a/main.tf", "d/.#main.tf"})
	equal(t, "module folders", tree.ModuleDirs(), []string{"a"})
}

func TestSymbolicLinks(t *testing.T) {
	tree := files{
		"shared/v.tf": "", "root/v.tf": "-> ../shared/v.tf", "root/lib": "-> ../shared/", "hop": "-> root/lib",
		"loop": "-> loop", "out": "-> ../secret", "abs": "-> /etc", "dangling": "-> nothing", "up": "-> root/lib/../root",
	}.open(t)
	for name, want := range map[string]string{
		"root/v.tf": "shared/v.tf", "root/lib/v.tf": "shared/v.tf", "hop/v.tf": "shared/v.tf", "up/v.tf": "shared/v.tf",
		"loop": "", "loop/x": "", "out": "", "abs/passwd": "", "dangling": "", "/etc/passwd": "", "../x": "", "shared": "",
	} {
		got := ""
		if file, ok := tree.File(name); ok {
			got = file.Path
		}
		equal(t, name, got, want)
	}
	equal(t, "skipped", tree.Skipped(), []Skip{{"abs", string(errLinkEscapes)}, {"loop", string(errLinkLoop)}, {"out", string(errLinkEscapes)}})
	equal(t, "route", tree.Route("hop/gone.tf"), []string{"hop", "root/lib", "shared/gone.tf"})
	equal(t, "folder of a linked module", tree.Module("hop").Dir, "shared")
}

func TestGlob(t *testing.T) {
	tree := files{"m/a.yaml": "", "m/sub/b.yaml": "", "m/c.txt": "", "m2/d.yaml": ""}.open(t)
	got, _ := tree.Glob("m", "**/*.{yaml,yml}")
	equal(t, "matches", got, []string{"a.yaml", "sub/b.yaml"})
	_, ok := tree.Glob("../m", "*")
	equal(t, "outside", ok, false)
}

func TestReadErrorIsKept(t *testing.T) {
	tree := open(t, &remote{MapFS: files{"main.tf": ""}.fs(), broken: "main.tf"}, NewCache())
	overlay := tree.With(nil)
	equal(t, "incomplete", overlay.Module(".").Incomplete, true)
	if !errors.Is(tree.Err(), errOutage) || !errors.Is(overlay.Err(), errOutage) {
		t.Errorf("got %v and %v, want the outage", tree.Err(), overlay.Err())
	}
}

func TestRemoteTreesReadEachBlobOnce(t *testing.T) {
	before := &remote{MapFS: files{"a.tf": "# a", "b.tf": "# b", "gone.md": ""}.fs()}
	after := &remote{MapFS: files{"a.tf": "# a", "b.tf": "# B", "new.md": ""}.fs()}
	cache := NewCache()
	base, head := open(t, before, cache), open(t, after, cache)
	equal(t, "changed", Changed(base, head), []string{"b.tf", "gone.md", "new.md"})
	equal(t, "reads to compare", len(before.opened)+len(after.opened)+len(after.batches), 0)

	if head.Module(".").Files[0] != base.Module(".").Files[0] {
		t.Error("a.tf was parsed twice")
	}
	equal(t, "batches of the head", after.batches, [][]string{{"a.tf", "b.tf"}})
	equal(t, "batches of the base", before.batches, [][]string{{"b.tf"}})
	equal(t, "reads of the base", before.opened, []string{"b.tf"})
}

func TestChangedHashesAsGitDoes(t *testing.T) {
	base := open(t, &remote{MapFS: files{"same": "hello\n", "link": "-> a", "edited": "1"}.fs()}, NewCache())
	head := files{"same": "hello\n", "link": "-> a", "edited": "2"}.open(t)
	equal(t, "changed", Changed(base, head), []string{"edited"})
	equal(t, "id", head.ID("same"), "ce013625030ba8dba906f756967f9e9ca394464a")
}

func TestOverlay(t *testing.T) {
	tree := files{"a/main.tf": `variable "x" {}`, "b/main.tf": "", "c/main.tf": "-> ../a/main.tf"}.open(t)
	overlay := tree.With(map[string][]byte{"a/main.tf": []byte(`variable "y" {}`), "d/new.tf": nil})
	equal(t, "edited", overlay.Module("a").Variables["y"] != nil, true)
	equal(t, "edited through a link", overlay.Module("c").Variables["y"] != nil, true)
	equal(t, "original", tree.Module("a").Variables["x"] != nil, true)
	equal(t, "untouched module is shared", overlay.Module("b") == tree.Module("b"), true)
	equal(t, "changed", Changed(tree, overlay), []string{"a/main.tf", "d/new.tf"})
}

func TestRunLimits(t *testing.T) {
	fsys, content := fstest.MapFS{}, make([]byte, maxFileBytes)
	for i := range 65 {
		fsys[fmt.Sprintf("%02d", i)] = &fstest.MapFile{Data: content}
	}
	tree := open(t, fsys, NewCache())
	for _, name := range tree.Paths() {
		tree.File(name)
	}
	equal(t, "skipped", tree.Skipped(), []Skip{{"64", string(errRunTooLarge)}})
}

func TestSearchSaysWhenItIsIncomplete(t *testing.T) {
	many := files{"ci.yml": "KUBE_HOST"}
	for i := range maxSearchFiles + 1 {
		many[fmt.Sprint(i, ".sh")] = ""
	}
	tree := many.open(t)
	found, complete := tree.Search(func(name string) bool { return strings.HasSuffix(name, ".yml") })
	equal(t, "found", complete && slices.ContainsFunc(found, func(f *File) bool { return string(f.Bytes) == "KUBE_HOST" }), true)
	found, complete = tree.Search(func(name string) bool { return strings.HasSuffix(name, ".sh") })
	equal(t, "files", len(found), maxSearchFiles)
	equal(t, "complete", complete, false)
}
