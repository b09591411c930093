package githubtest

import (
	"strings"

	"github.com/ekscheck/ekscheck/internal/lazy"
)

// hunk is one "@@" section of a patch.
type hunk struct {
	oldStart, oldCount int
	newStart, newCount int
	// deletedBefore holds the numbers of the new lines that follow a deleted line.
	deletedBefore []int
}

var hunkHeader = lazy.Regexp(`^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@`)

func parseHunks(patch string) []hunk {
	count := func(text string) int {
		if text == "" {
			return 1
		}
		return number(text)
	}
	var hunks []hunk
	next := 0
	for line := range strings.Lines(patch) {
		if m := hunkHeader().FindStringSubmatch(line); m != nil {
			next = number(m[3])
			hunks = append(hunks, hunk{oldStart: number(m[1]), oldCount: count(m[2]), newStart: next, newCount: count(m[4])})
		} else if line[0] == '-' {
			hunks[len(hunks)-1].deletedBefore = append(hunks[len(hunks)-1].deletedBefore, next)
		} else if line[0] != '\\' {
			next++
		}
	}
	return hunks
}

// hunkHolding returns the hunk that shows all the lines from first to last.
func hunkHolding(patch string, first, last int) (hunk, bool) {
	for _, h := range parseHunks(patch) {
		if h.newStart <= first && last < h.newStart+h.newCount {
			return h, true
		}
	}
	return hunk{}, false
}

// follow returns how far a patch without context moves a range of lines, or false when it changes them.
func follow(patch string, first, last int) (shift int, intact bool) {
	for _, h := range parseHunks(patch) {
		start, end := h.oldStart, h.oldStart+h.oldCount-1
		if h.oldCount == 0 { // An insertion names the line that it follows.
			start, end = h.oldStart+1, h.oldStart
		}
		if end < first {
			shift += h.newCount - h.oldCount
		} else if start <= last {
			return 0, false
		}
	}
	return shift, true
}
