// Package review decides what to say on the lines of a pull request, and keeps it true from push to push.
package review

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/github"
)

// MaxComments is the most comments that one push gets.
const MaxComments = 25

// Placement is a finding with its place in the diff.
type Placement struct {
	checks.Finding
	// Anchor is zero when the diff has no line to comment on.
	Anchor github.Anchor
	// Suggested is true when the comment carries the fix as a suggestion.
	Suggested bool
	lines     []string
}

// worthComment keeps notices out of the review, unless they take one click to settle.
func (p Placement) worthComment() bool {
	return p.Anchor != github.Anchor{} && (p.Severity.AtLeast(checks.Warning) || p.Suggested)
}

// Place places the findings, worst first. No two suggestions share a line, since GitHub would not take both in a batch.
func Place(findings []checks.Finding, head fs.FS, diff Diff, suggest bool) []Placement {
	var placed []Placement
	var taken []github.Anchor
	comments := 0
	for _, f := range worstFirst(findings) {
		p := Placement{Finding: f, Anchor: diff.cause(f)}
		if suggest && f.Fix != nil && comments < MaxComments {
			p.suggest(head, diff, taken)
		}
		if p.Suggested {
			taken = append(taken, p.Anchor)
		}
		if p.worthComment() {
			comments++
		}
		placed = append(placed, p)
	}
	return placed
}

func worstFirst(findings []checks.Finding) []checks.Finding {
	order := []checks.Severity{checks.Error, checks.Warning, checks.Notice}
	return slices.SortedStableFunc(slices.Values(findings), func(a, b checks.Finding) int {
		return slices.Index(order, a.Severity) - slices.Index(order, b.Severity)
	})
}

// suggest moves the comment to the lines that its fix replaces. It does so even when another suggestion holds
// them, so that a later push can turn the comment into a suggestion where it stands.
func (p *Placement) suggest(head fs.FS, diff Diff, taken []github.Anchor) {
	for _, s := range suggestions(head, p.Fix) {
		if !diff.committable(s.Anchor) {
			continue
		}
		p.Anchor, p.lines = s.Anchor, s.lines
		p.Suggested = !slices.ContainsFunc(taken, func(a github.Anchor) bool { return overlap(a, s.Anchor) })
		if p.Suggested {
			return
		}
	}
}

// cause returns the line of the diff that most likely caused a finding: one of its own or of a related place
// that was changed, else one that is shown, else the nearest change in its file.
func (d Diff) cause(f checks.Finding) github.Anchor {
	places := append([]checks.Note{{Path: f.Path, StartLine: f.StartLine, EndLine: f.EndLine}}, f.Related...)
	for _, wanted := range []func(diffLine) bool{
		func(l diffLine) bool { return l.added },
		func(l diffLine) bool { return l.besideDeletion },
		func(diffLine) bool { return true },
	} {
		for _, place := range places {
			for n := place.StartLine; n <= max(place.StartLine, place.EndLine); n++ {
				if line, shown := d[place.Path][n]; shown && wanted(line) {
					return github.Anchor{Path: place.Path, First: n, Last: n}
				}
			}
		}
	}
	return d.nearestChange(f.Path, f.StartLine)
}

func (d Diff) nearestChange(path string, to int) github.Anchor {
	var nearest github.Anchor
	distance := func(n int) int { return max(n-to, to-n) }
	for _, n := range slices.Sorted(maps.Keys(d[path])) {
		if line := d[path][n]; (line.added || line.besideDeletion) && (nearest.First == 0 || distance(n) < distance(nearest.First)) {
			nearest = github.Anchor{Path: path, First: n, Last: n}
		}
	}
	return nearest
}
