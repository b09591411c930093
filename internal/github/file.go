package github

import (
	"bytes"
	"io"
	"io/fs"
	"time"
)

// entry is a file, link or folder of a Tree, and its own fs.FileInfo.
type entry struct {
	name string
	mode fs.FileMode
	id   string
	size int64
}

func (e *entry) Name() string               { return e.name }
func (e *entry) Size() int64                { return e.size }
func (e *entry) Mode() fs.FileMode          { return e.mode }
func (e *entry) ModTime() time.Time         { return time.Time{} }
func (e *entry) IsDir() bool                { return e.mode.IsDir() }
func (e *entry) Sys() any                   { return nil }
func (e *entry) Stat() (fs.FileInfo, error) { return e, nil }
func (e *entry) Close() error               { return nil }

type file struct {
	*entry
	tree     *Tree
	path     string
	contents *bytes.Reader
}

func (f *file) Read(p []byte) (int, error) {
	if f.contents == nil {
		data, err := f.tree.read(f.path)
		if err != nil {
			return 0, &fs.PathError{Op: "read", Path: f.path, Err: err}
		}
		f.contents = bytes.NewReader(data)
	}
	return f.contents.Read(p)
}

type folder struct {
	*entry
	left []fs.DirEntry
}

func (f *folder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.name, Err: fs.ErrInvalid}
}

func (f *folder) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(f.left) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.left) {
		n = len(f.left)
	}
	entries := f.left[:n]
	f.left = f.left[n:]
	return entries, nil
}
