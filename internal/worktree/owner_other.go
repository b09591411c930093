//go:build !unix

package worktree

import (
	"io/fs"
	"os"
)

// keepOwner has nothing to do where a new file inherits its permissions from its folder.
func keepOwner(*os.File, fs.FileInfo) {}
