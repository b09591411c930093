package terraform

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/bmatcuk/doublestar/v4"
)

// Tree is one commit of a repository. Paths are relative to its top, which is ".". It is safe for concurrent use.
//
// A read that fails looks like an absent file, and is kept for Err, which a caller must ask before it trusts a result.
type Tree struct {
	ctx   context.Context
	fsys  fs.FS
	cache *Cache
	index *index

	// An overlay holds its own files in edited, and takes all others from parent.
	parent *Tree
	edited map[string]*blob

	blobs      memo[*blob]
	modules    memo[*Module]
	sources    memo[[]string]
	links      memo[string]
	prefetched sync.Once
	searched   searchBudget

	mu      sync.Mutex
	err     error
	skipped map[Skip]bool
}

// Skip is something that was left unread, and why.
type Skip struct {
	Path, Reason string
}

// Encrypted reports whether the file is out of reach by its owners' choice, so that no limit is to blame.
func (s Skip) Encrypted() bool { return s.Reason == string(errEncrypted) }

// Open lists the files of fsys. It reads none of them.
func Open(ctx context.Context, fsys fs.FS, cache *Cache) (*Tree, error) {
	index, err := list(ctx, fsys)
	if err != nil {
		return nil, fmt.Errorf("listing files: %w", err)
	}
	return &Tree{ctx: ctx, fsys: fsys, cache: cache, index: index, skipped: map[Skip]bool{}}, nil
}

// Paths returns every file and symbolic link, sorted. The caller must not change the result.
func (t *Tree) Paths() []string { return t.index.paths }

// Files returns the paths of the files and symbolic links directly in dir, sorted. The caller must not change the result.
func (t *Tree) Files(dir string) []string { return t.index.folders[dir] }

// ModuleDirs returns the folders that hold configuration, sorted. The caller must not change the result.
func (t *Tree) ModuleDirs() []string { return t.index.modules }

// Exists reports whether name is a file, or a link to one.
func (t *Tree) Exists(name string) bool {
	resolved, ok := t.Resolve(name)
	return ok && t.index.entries[resolved] != nil
}

// Glob returns the files below dir that match a pattern of fileset, relative to dir and sorted.
// It reports false if the pattern is malformed or dir is no folder of the repository.
func (t *Tree) Glob(dir, pattern string) ([]string, bool) {
	dir, ok := t.Resolve(dir)
	if !ok || t.index.entries[dir] != nil || !doublestar.ValidatePattern(pattern) {
		return nil, false
	}
	var matches []string
	prefix, below := t.index.below(dir)
	for _, name := range below {
		if relative := name[len(prefix):]; doublestar.MatchUnvalidated(pattern, relative) && t.Exists(name) {
			matches = append(matches, relative)
		}
	}
	return matches, true
}

// Err returns the first read error other than a file's absence.
func (t *Tree) Err() error {
	if t.parent != nil {
		return t.parent.Err()
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.err
}

// Skipped returns all that was asked for so far and left unread, sorted.
func (t *Tree) Skipped() []Skip {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.SortedFunc(maps.Keys(t.skipped), func(a, b Skip) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Reason, b.Reason))
	})
}

// refuse records why name could not be read: a limit is a note, and any other error but absence fails the run.
func (t *Tree) refuse(name string, err error) {
	if limit, ok := errors.AsType[limitError](err); ok {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.skipped[Skip{name, limit.Error()}] = true
	} else if !errors.Is(err, fs.ErrNotExist) {
		t.fail(fmt.Errorf("reading %s: %w", name, err))
	}
}

func (t *Tree) fail(err error) {
	if t.parent != nil {
		t.parent.fail(err)
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.err = cmp.Or(t.err, err)
}

// limitError says why we chose not to read something that Terraform might accept.
type limitError string

func (e limitError) Error() string { return string(e) }
