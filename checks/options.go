// Package checks is the Go API of ekscheck: two trees of files go in, and a Report comes out.
//
// It uses no network, no host disk and no clock. A tree is an fs.FS whose top is the top of the repository.
// One that holds symbolic links lists them as such and implements fs.ReadLinkFS. A remote tree is read faster
// when it also implements Hasher and Prefetcher. Any read error but fs.ErrNotExist fails the run.
package checks

import (
	"context"
	"time"
)

// Options are the inputs of a run other than its trees.
type Options struct {
	Settings Settings
	// Today is the day on which support dates are judged.
	Today time.Time
	// Rules, when not empty, holds the ids or globs of the only rules to report.
	Rules []string
	// Path, when not empty, is the folder or file to report on. It does not narrow what is read.
	Path string
	// AllFixes lifts the limit on the number of fixes that a run verifies.
	AllFixes bool
}

// Hasher is a tree that knows its files' identities without reading them.
type Hasher interface {
	// Hash returns the git blob id of the file or symbolic link at path.
	Hash(path string) (id string, ok bool)
}

// Prefetcher is a tree for which one read of many files is cheaper than many reads of one.
type Prefetcher interface {
	Prefetch(ctx context.Context, paths []string) error
}
