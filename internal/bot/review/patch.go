package review

import (
	"strconv"
	"strings"

	"github.com/ekscheck/ekscheck/internal/github"
	"github.com/ekscheck/ekscheck/internal/lazy"
)

// diffLine is a line of the head that the pull request's diff shows. Only those take comments.
type diffLine struct {
	added bool
	// besideDeletion is true when lines were deleted just before or after it.
	besideDeletion bool
	// stretch is shared by the lines of a hunk that no deleted line separates.
	stretch int
}

// Diff holds the lines that a pull request shows, by path and number.
type Diff map[string]map[int]diffLine

var hunkHeader = lazy.Regexp(`^@@ -\S+ \+(\d+)`)

// ParseDiff reads the patches of a pull request's files.
func ParseDiff(patches map[string]string) Diff {
	diff := Diff{}
	for path, patch := range patches {
		diff[path] = parsePatch(patch)
	}
	return diff
}

func parsePatch(patch string) map[int]diffLine {
	lines := map[int]diffLine{}
	number, stretch, deleted := 0, 0, false
	for text := range strings.Lines(patch) {
		switch text[0] {
		case '@':
			if header := hunkHeader().FindStringSubmatch(text); header != nil {
				number, _ = strconv.Atoi(header[1])
				stretch, deleted = stretch+1, false
			}
		case '-':
			if previous, ok := lines[number-1]; ok {
				previous.besideDeletion = true
				lines[number-1] = previous
			}
			stretch, deleted = stretch+1, true
		case '+', ' ':
			lines[number] = diffLine{added: text[0] == '+', besideDeletion: deleted, stretch: stretch}
			number, deleted = number+1, false
		}
	}
	return lines
}

// committable reports whether a suggestion on the lines can be accepted. GitHub takes a range that spans
// a deleted line, and then refuses to commit it.
func (d Diff) committable(a github.Anchor) bool {
	first, firstShown := d[a.Path][a.First]
	last, lastShown := d[a.Path][a.Last]
	return firstShown && lastShown && first.stretch == last.stretch
}
