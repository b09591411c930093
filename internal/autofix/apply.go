package autofix

import (
	"bytes"
	"io/fs"
	"maps"
	"slices"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/edit"
)

// Edits returns a fix's edits in the form in which they are applied.
func Edits(fix *checks.Fix) []edit.Edit {
	edits := make([]edit.Edit, len(fix.Edits))
	for i, e := range fix.Edits {
		edits[i] = edit.Edit{Path: e.Path, Start: e.StartByte, End: e.EndByte, Text: e.Text}
	}
	return edits
}

// Apply returns the new content of each file of the tree that the edits touch.
func Apply(tree fs.FS, edits []edit.Edit) (map[string][]byte, error) {
	files := map[string][]byte{}
	for path, own := range edit.ByPath(edits) {
		before, err := fs.ReadFile(tree, path)
		if err != nil {
			return nil, err
		}
		if files[path], err = edit.Apply(before, own); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// Change is a file before and after fixing. Path holds no symbolic link.
type Change struct {
	Path          string
	Before, After []byte
}

// Changes returns, by path, those of the files that differ from the tree's.
func Changes(tree fs.FS, files map[string][]byte) ([]Change, error) {
	var changes []Change
	for _, path := range slices.Sorted(maps.Keys(files)) {
		before, err := fs.ReadFile(tree, path)
		if err != nil {
			return nil, err
		}
		if !bytes.Equal(before, files[path]) {
			changes = append(changes, Change{path, before, files[path]})
		}
	}
	return changes, nil
}
