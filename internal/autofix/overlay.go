package autofix

import (
	"context"
	"io/fs"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/gittree"
)

// Overlay returns a tree with new contents for some of its files.
func Overlay(under fs.FS, files map[string][]byte) fs.FS { return overlay{under, files} }

type overlay struct {
	under fs.FS
	files map[string][]byte
}

func (o overlay) Open(name string) (fs.File, error) {
	content, edited := o.files[name]
	if !edited {
		return o.under.Open(name)
	}
	return gittree.New([]gittree.Entry{{Path: name}}, func(gittree.Entry) ([]byte, error) { return content, nil }).Open(name)
}

func (o overlay) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(o.under, name) }
func (o overlay) ReadLink(name string) (string, error)       { return fs.ReadLink(o.under, name) }
func (o overlay) Lstat(name string) (fs.FileInfo, error)     { return fs.Lstat(o.under, name) }

func (o overlay) Hash(name string) (string, bool) {
	hasher, ok := o.under.(checks.Hasher)
	if _, edited := o.files[name]; edited || !ok {
		return "", false
	}
	return hasher.Hash(name)
}

func (o overlay) Prefetch(ctx context.Context, paths []string) error {
	if prefetcher, ok := o.under.(checks.Prefetcher); ok {
		return prefetcher.Prefetch(ctx, paths)
	}
	return nil
}
