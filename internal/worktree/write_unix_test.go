//go:build unix

package worktree

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"testing"

	"github.com/ekscheck/ekscheck/internal/autofix"
)

// What stands in the way of a fix depends on who runs it.
func TestWriteRespectsWhoOwnsAFile(t *testing.T) {
	r := repo{t, t.TempDir()}
	r.write("a.tf", "a")
	tree, changes := r.open("."), []autofix.Change{{Path: "a.tf", Before: []byte("a"), After: []byte("A")}}
	if os.Getuid() != 0 {
		r.must(tree.root.Chmod("a.tf", 0o444))
		if err := tree.Write(changes); !errors.Is(err, fs.ErrPermission) {
			t.Errorf("writing a read-only file: %v", err)
		}
		r.expect(tree, map[string]string{"a.tf": "a"})
		return
	}
	if err := tree.root.Chown("a.tf", 1000, 1001); err != nil {
		t.Skipf("there is no other user here: %v", err)
	}
	r.must(tree.Write(changes))
	info, err := tree.Lstat("a.tf")
	r.must(err)
	if stat := info.Sys().(*syscall.Stat_t); stat.Uid != 1000 || stat.Gid != 1001 {
		t.Errorf("the owner is %d:%d", stat.Uid, stat.Gid)
	}
}
