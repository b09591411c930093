package worktree

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ekscheck/ekscheck/internal/autofix"
)

type repo struct {
	*testing.T
	dir string
}

func newRepo(t *testing.T) repo {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	r := repo{t, t.TempDir()}
	r.git("init", "-q", "-b", "main")
	return r
}

func (r repo) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r repo) git(args ...string) {
	r.Helper()
	_, err := git(r.Context(), r.dir, "", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	r.must(err)
}

func (r repo) write(name, content string) {
	r.must(os.MkdirAll(filepath.Dir(filepath.Join(r.dir, name)), 0o755))
	r.must(os.WriteFile(filepath.Join(r.dir, name), []byte(content), 0o640))
}

func (r repo) commit() {
	r.git("add", "-A")
	r.git("commit", "-qm", "change")
}

func (r repo) open(name string) *Tree {
	tree, err := Open(r.Context(), filepath.Join(r.dir, name))
	r.must(err)
	r.Cleanup(func() { r.must(tree.Close()) })
	return tree
}

func (r repo) expect(fsys fs.FS, want map[string]string) {
	r.Helper()
	got := map[string]string{}
	r.must(fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil || d.IsDir():
		case d.Type() == fs.ModeSymlink:
			got[name], err = fs.ReadLink(fsys, name)
		default:
			var content []byte
			content, err = fs.ReadFile(fsys, name)
			got[name] = string(content)
		}
		return err
	}))
	if diff := cmp.Diff(want, got); diff != "" {
		r.Error(diff)
	}
}

func TestHoldsWhatACommitWould(t *testing.T) {
	r := newRepo(t)
	r.write(".gitignore", "build/\nlocal.tf\n")
	r.write("infra/日本.tf", "a")
	r.write("deleted.tf", "b")
	r.commit()
	r.must(os.Remove(filepath.Join(r.dir, "deleted.tf")))
	r.write("untracked.tf", "c")
	r.write("build/x.tf", "d")
	r.write("local.tf", "f")
	r.git("init", "-q", "nested")
	r.write("nested/y.tf", "e")

	t.Setenv("GIT_DIR", filepath.Join(r.dir, ".git"))
	tree := r.open("infra")
	r.expect(tree, map[string]string{".gitignore": "build/\nlocal.tf\n", "infra/日本.tf": "a", "untracked.tf": "c"})
	if tree.Path != "infra" {
		t.Errorf("the path is %q", tree.Path)
	}
	r.expect(r.open("build"), map[string]string{"x.tf": "d"})
	if _, err := fs.ReadFile(r.open("local.tf"), "local.tf"); err != nil {
		t.Errorf("an ignored file that was asked for: %v", err)
	}
}

func TestReadsNothingOutside(t *testing.T) {
	r := repo{t, t.TempDir()}
	r.write("secret", "s")
	r.write("top/main.tf", "a")
	r.must(os.Symlink("../secret", filepath.Join(r.dir, "top/link.tf")))
	if content, err := fs.ReadFile(r.open("top"), "link.tf"); err == nil {
		t.Errorf("read %q", content)
	}
}

func TestBase(t *testing.T) {
	r := newRepo(t)
	r.write("same.tf", "same")
	r.write("edited.tf", "old")
	r.write("empty.tf", "")
	r.must(os.Symlink("same.tf", filepath.Join(r.dir, "link.tf")))
	r.commit()
	r.git("branch", "topic")
	r.write("edited.tf", "tip")
	r.commit()
	r.git("checkout", "-q", "topic")
	r.write("edited.tf", "uncommitted")
	r.write("empty.tf", "filled")

	tree := r.open(".")
	base, err := tree.Base(t.Context(), "main")
	r.must(err)
	r.must(base.Prefetch(t.Context(), []string{"empty.tf", "edited.tf", "same.tf"}))
	r.expect(base, map[string]string{"same.tf": "same", "edited.tf": "old", "empty.tf": "", "link.tf": "same.tf"})
	for name, want := range map[string]string{"edited.tf": "tip", "link.tf": "same", "missing.tf": ""} {
		if got, err := base.AtTip(t.Context(), name); string(got) != want || errors.Is(err, fs.ErrNotExist) != (want == "") {
			t.Errorf("%s at the tip: %q, %v", name, got, err)
		}
	}
	for name, same := range map[string]bool{"same.tf": true, "edited.tf": false} {
		before, _ := base.Hash(name)
		if after, _ := tree.Hash(name); (before == after) != same {
			t.Errorf("%s: hashes %q and %q", name, before, after)
		}
	}
}

// Files with one hash share one parse, and with it the byte offsets of a fix.
func TestBaseHasTheLineEndingsOfTheDisk(t *testing.T) {
	r := newRepo(t)
	r.git("config", "core.autocrlf", "true")
	r.write("main.tf", "a\r\n")
	r.commit()
	base, err := r.open(".").Base(t.Context(), "HEAD")
	r.must(err)
	r.expect(base, map[string]string{"main.tf": "a\r\n"})
}

func TestBaseInAShallowClone(t *testing.T) {
	r := newRepo(t)
	for _, content := range []string{"1", "2"} {
		r.write("main.tf", content)
		r.commit()
	}
	r.git("clone", "-q", "--depth=1", "file://"+r.dir, "clone")
	if _, err := r.open("clone").Base(t.Context(), "HEAD~1"); err == nil || !strings.Contains(err.Error(), "fetch-depth: 0") {
		t.Errorf("got %v", err)
	}
}

func TestFilesOutsideASparseCheckoutDoNotLookDeleted(t *testing.T) {
	r := newRepo(t)
	r.write("in/main.tf", "a")
	r.write("out/main.tf", "b")
	r.commit()
	r.git("sparse-checkout", "set", "in")
	base, err := r.open(".").Base(t.Context(), "HEAD")
	r.must(err)
	r.expect(base, map[string]string{"in/main.tf": "a"})
	if content, _ := base.AtTip(t.Context(), "out/main.tf"); string(content) != "b" {
		t.Errorf("the tip has %q", content)
	}
}

func TestNameThatIsNotUTF8IsPassedOver(t *testing.T) {
	r := newRepo(t)
	r.write("main.tf", "a")
	if err := os.Mkdir(filepath.Join(r.dir, "gr\xf6\xdfe"), 0o755); err != nil {
		t.Skipf("this file system takes no such name: %v", err)
	}
	r.write("gr\xf6\xdfe/notes.txt", "b")
	r.expect(r.open("."), map[string]string{"main.tf": "a"})
}

func TestWrite(t *testing.T) {
	r := repo{t, t.TempDir()}
	r.write("a.tf", "a")
	r.write("b.tf", "b")
	tree := r.open(".")

	first := autofix.Change{Path: "a.tf", Before: []byte("a"), After: []byte("A")}
	if err := tree.Write([]autofix.Change{first, {Path: "b.tf", Before: []byte("stale"), After: []byte("B")}}); err == nil {
		t.Error("a file that had changed was overwritten")
	}
	r.expect(tree, map[string]string{"a.tf": "a", "b.tf": "b"})

	r.must(tree.Write([]autofix.Change{first}))
	r.expect(tree, map[string]string{"a.tf": "A", "b.tf": "b"})
	if info, _ := tree.Lstat("a.tf"); info.Mode() != 0o640 {
		t.Errorf("the mode is %v", info.Mode())
	}
}
