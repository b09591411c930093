package gittree

import (
	"io/fs"
	"testing"
	"testing/fstest"
)

func readID(e Entry) ([]byte, error) { return []byte(e.ID), nil }

func TestIsAFileSystem(t *testing.T) {
	tree := New([]Entry{{Path: "z.tf", ID: "one", Size: 3}, {Path: "a/b/c.tf", ID: "three", Size: UnknownSize}, {Path: "../out"}}, readID)
	if err := fstest.TestFS(tree, "z.tf", "a/b/c.tf"); err != nil {
		t.Error(err)
	}
}

func TestLink(t *testing.T) {
	tree := New([]Entry{{Path: "link", ID: "target", Link: true}}, readID)
	entries, _ := tree.ReadDir(".")
	if target, err := fs.ReadLink(tree, "link"); target != "target" || entries[0].Type() != fs.ModeSymlink {
		t.Errorf("got %q, %v, listed as %v", target, err, entries[0].Type())
	}
}
