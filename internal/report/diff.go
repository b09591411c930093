package report

import (
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/edit"
)

// Diff returns what a fix does to the tree, as a patch that git apply accepts.
func Diff(head fs.FS, fix *checks.Fix) (string, error) {
	files := edit.ByPath(Edits(fix))
	var patch strings.Builder
	for _, path := range slices.Sorted(maps.Keys(files)) {
		before, err := fs.ReadFile(head, path)
		if err != nil {
			return "", err
		}
		after, err := edit.Apply(before, files[path])
		if err != nil {
			return "", err
		}
		patch.WriteString(FileDiff(path, before, after))
	}
	return patch.String(), nil
}

// Edits returns a fix's edits in the form in which they are applied.
func Edits(fix *checks.Fix) []edit.Edit {
	edits := make([]edit.Edit, len(fix.Edits))
	for i, e := range fix.Edits {
		edits[i] = edit.Edit{Path: e.Path, Start: e.StartByte, End: e.EndByte, Text: e.Text}
	}
	return edits
}

// FileDiff returns the patch from one version of a file to another.
func FileDiff(path string, before, after []byte) string {
	return udiff.Unified(diffLabel("a/"+path), diffLabel("b/"+path), string(before), string(after))
}

// diffLabel quotes a name, as git does, when it would otherwise not stay on its line.
func diffLabel(name string) string {
	if strings.ContainsAny(name, "\t\r\n\"\\") {
		return strconv.Quote(name)
	}
	return name
}
