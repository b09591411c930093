//go:build unix

package worktree

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner gives a new file the owner of the old, so that a fix run as root, as in a container, does not take it away.
func keepOwner(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid)) // Only root may give a file away.
	}
}
