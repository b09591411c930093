package review

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/autofix"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/github"
)

// maxSuggestionBytes leaves room in a comment's 65,535 for what is said about the finding.
const maxSuggestionBytes = 16_000

// suggestion replaces whole lines of the head.
type suggestion struct {
	github.Anchor
	lines []string
}

func overlap(a, b github.Anchor) bool {
	return a.Path == b.Path && a.First <= b.Last && b.First <= a.Last
}

// suggestions returns the ways to write a fix as one suggestion, on the fewest lines. An insertion has two,
// since it repeats the line before it or the line after it.
func suggestions(head fs.FS, fix *checks.Fix) []suggestion {
	edits := autofix.Edits(fix)
	if len(edit.ByPath(edits)) != 1 {
		return nil
	}
	path := edits[0].Path
	before, err := fs.ReadFile(head, path)
	if err != nil || !IsRegular(head, path) {
		return nil
	}
	after, err := edit.Apply(before, edits)
	if err != nil {
		return nil
	}
	old, changed := splitLines(before), splitLines(after)
	if slices.Equal(old, changed) {
		return nil // GitHub sets the line endings itself.
	}

	top, bottom := unchangedEnds(old, changed, before, edits[len(edits)-1])
	widen := func(up, down int) suggestion {
		anchor := github.Anchor{Path: path, First: top - up + 1, Last: len(old) - bottom + down}
		return suggestion{anchor, changed[top-up : len(changed)-bottom+down]}
	}
	var ways []suggestion
	if top+bottom < len(old) {
		ways = append(ways, widen(0, 0))
	} else {
		if top > 0 {
			ways = append(ways, widen(1, 0))
		}
		if bottom > 0 {
			ways = append(ways, widen(0, 1))
		}
	}
	return slices.DeleteFunc(ways, func(s suggestion) bool { return !s.survivesPosting() })
}

// IsRegular reports whether path is a file of its own. Through a symbolic link, a change would replace the link.
func IsRegular(head fs.FS, path string) bool {
	info, err := fs.Lstat(head, path)
	return err == nil && info.Mode().IsRegular()
}

func splitLines(data []byte) []string {
	var lines []string
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\ufeff")) {
		lines = append(lines, strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
	}
	return lines
}

// linesFrom counts the lines of src that begin at or after an offset.
func linesFrom(src []byte, offset int) int {
	if offset > 0 {
		_, src, _ = bytes.Cut(src[offset-1:], []byte("\n"))
	}
	return len(splitLines(src))
}

// unchangedEnds counts the equal lines at the top and at the bottom, but matches none across the last edit.
// A block's closing brace would otherwise be taken for that of a new block below it, and another suggestion
// on that line would land in the wrong one.
func unchangedEnds(old, changed []string, src []byte, last edit.Edit) (top, bottom int) {
	shorter, untouched, below := min(len(old), len(changed)), linesFrom(src, last.End), linesFrom(src, last.Start)
	for top < shorter-untouched && old[top] == changed[top] {
		top++
	}
	for bottom < min(shorter-top, below) && old[len(old)-1-bottom] == changed[len(changed)-1-bottom] {
		bottom++
	}
	return top, bottom
}

// survivesPosting reports whether the lines would be committed as they are written here.
func (s suggestion) survivesPosting() bool {
	text := strings.Join(s.lines, "\n")
	control := func(r rune) bool { return unicode.IsControl(r) && r != '\t' && r != '\n' }
	return len(text) <= maxSuggestionBytes && utf8.ValidString(text) && !strings.ContainsFunc(text, control)
}
