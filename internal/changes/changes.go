// Package changes says which lines of the head a change touched.
package changes

import (
	"slices"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff"

	"github.com/ekscheck/ekscheck/internal/terraform"
)

// Set is the difference between two trees. It is safe for concurrent use. A nil Set has no changes.
type Set struct {
	// Paths holds the files that were added, removed or modified, sorted.
	Paths []string
	hunks map[string]func() []Hunk
}

// Hunk is a run of lines of the head that were added or rewritten.
type Hunk struct {
	First, Last int
	// Removal is true when lines were only taken out. First and Last are then the line that follows the gap, or
	// the last line if none does.
	Removal bool
}

// Between compares two trees. It reads a file only when asked about its lines.
func Between(base, head *terraform.Tree) *Set {
	s := &Set{Paths: terraform.Changed(base, head), hunks: map[string]func() []Hunk{}}
	renamed := sync.OnceValue(func() map[string]string { return removedByID(base, head, s.Paths) })
	for _, path := range s.Paths {
		s.hunks[path] = sync.OnceValue(func() []Hunk {
			if !head.Exists(path) {
				return nil
			}
			before := path
			if !base.Exists(path) {
				before = renamed()[head.ID(path)]
			}
			return diff(text(base, before), text(head, path))
		})
	}
	return s
}

// removedByID lets a file that was only moved count as having no changed line.
func removedByID(base, head *terraform.Tree, changed []string) map[string]string {
	removed := map[string]string{}
	for _, path := range changed {
		if !head.Exists(path) {
			removed[base.ID(path)] = path
		}
	}
	return removed
}

// Has reports whether the file changed.
func (s *Set) Has(path string) bool { return s != nil && s.hunks[path] != nil }

// Hunks returns the changes to a file, in order.
func (s *Set) Hunks(path string) []Hunk {
	if !s.Has(path) {
		return nil
	}
	return s.hunks[path]()
}

// Written returns the first line from first to last that the change added or rewrote.
func (s *Set) Written(path string, first, last int) (line int, ok bool) {
	return s.find(path, first, func(h Hunk) bool { return !h.Removal && h.First <= last && first <= h.Last })
}

// Removed returns the line that follows the first gap that the change left between first and last.
func (s *Set) Removed(path string, first, last int) (line int, ok bool) {
	return s.find(path, first, func(h Hunk) bool { return h.Removal && first < h.First && h.First <= last })
}

func (s *Set) find(path string, first int, match func(Hunk) bool) (int, bool) {
	hunks := s.Hunks(path)
	if i := slices.IndexFunc(hunks, match); i >= 0 {
		return max(first, hunks[i].First), true
	}
	return 0, false
}

// text returns a file with each line's white space evened out, since terraform fmt realigns an edit's neighbours.
func text(tree *terraform.Tree, path string) string {
	file, ok := tree.File(path)
	if !ok {
		return ""
	}
	var out strings.Builder
	for line := range strings.Lines(strings.TrimPrefix(string(file.Bytes), "\ufeff")) {
		out.WriteString(strings.Join(strings.Fields(line), " ") + "\n")
	}
	return out.String()
}

func diff(before, after string) []Hunk {
	var hunks []Hunk
	line, offset, lines := 1, 0, strings.Count(after, "\n")
	for _, e := range udiff.Lines(before, after) {
		line += strings.Count(before[offset:e.Start], "\n")
		added := strings.Count(e.New, "\n")
		first := max(min(line, lines), 1)
		hunks = append(hunks, Hunk{First: first, Last: first + max(added-1, 0), Removal: added == 0})
		line, offset = line+added, e.End
	}
	return hunks
}
