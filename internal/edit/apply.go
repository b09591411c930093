package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Edit replaces the bytes from Start up to End in the file at Path. It is an insertion when the two are equal.
type Edit struct {
	Path       string
	Start, End int
	Text       string
}

// ErrOverlap is the error for edits that cannot all be made.
var ErrOverlap = errors.New("edits overlap")

// Overlaps reports whether one of two edits changes bytes that the other needs. Edits that only touch do not overlap,
// and neither do two insertions at one place.
func (e Edit) Overlaps(other Edit) bool {
	return e.Path == other.Path && e.Start < other.End && other.Start < e.End
}

// Merge returns the edits in the order of their places, without repeats. Insertions at one place become one, in the
// order given.
func Merge(edits []Edit) ([]Edit, error) {
	sorted := slices.Clone(edits)
	slices.SortStableFunc(sorted, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Start-b.Start, a.End-b.End)
	})
	var merged []Edit
	seen := make(map[Edit]bool, len(edits))
	for _, e := range sorted {
		if seen[e] {
			continue
		}
		seen[e] = true
		last := len(merged) - 1
		switch {
		case last >= 0 && merged[last].Overlaps(e):
			return nil, fmt.Errorf("%s, byte %d: %w", e.Path, e.Start, ErrOverlap)
		case last >= 0 && merged[last].Path == e.Path && merged[last].Start == e.End:
			merged[last].Text += e.Text
		default:
			merged = append(merged, e)
		}
	}
	return merged, nil
}

// Apply returns src, which it leaves alone, with the edits made. They are all taken to be edits of that one file.
func Apply(src []byte, edits []Edit) ([]byte, error) {
	merged, err := Merge(edits)
	if err != nil {
		return nil, err
	}
	out, done := make([]byte, 0, len(src)), 0
	for _, e := range merged {
		if e.Start < done || e.End < e.Start || e.End > len(src) {
			return nil, fmt.Errorf("%s: bytes %d to %d are not a range of its %d bytes", e.Path, e.Start, e.End, len(src))
		}
		out = append(append(out, src[done:e.Start]...), e.Text...)
		done = e.End
	}
	return append(out, src[done:]...), nil
}

// ByPath groups edits by the file that they change.
func ByPath(edits []Edit) map[string][]Edit {
	files := map[string][]Edit{}
	for _, e := range edits {
		files[e.Path] = append(files[e.Path], e)
	}
	return files
}
