package review

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/bot/describe"
	"github.com/ekscheck/ekscheck/internal/github"
)

// Review is what there is to say about one head of a pull request.
type Review struct {
	describe.Change
	Pull   github.Pull
	Report *checks.Report
	Placed []Placement
	// Quiet keeps to the comments that are there, as on a draft.
	Quiet bool
	// MayCommit is true when the installation has contents: write, which resolving a thread needs too.
	MayCommit bool
}

// plan is the writes that bring the comments up to date.
type plan struct {
	posts   []github.Draft
	changes []change
}

type change struct {
	comment github.Comment
	body    string
	resolve bool
}

// openComment is a comment of ours that still claims a fault.
type openComment struct {
	github.Comment
	fingerprint, text string
}

func (r Review) plan(comments []github.Comment) plan {
	var open []openComment
	room := MaxComments
	for _, c := range comments {
		if m, text, ok := parseMarker(c.Body); ok && !m.closed {
			open = append(open, openComment{c, m.fingerprint, text})
		}
		if c.Commit == r.Pull.HeadSHA {
			room-- // An earlier try, or a repeated delivery, has posted it.
		}
	}

	var p plan
	for _, placed := range r.Placed {
		own := slices.DeleteFunc(slices.Clone(open), func(c openComment) bool { return c.fingerprint != placed.Fingerprint })
		r.planStanding(&p, placed, own, placed.worthComment() && !r.Quiet && len(p.posts) < room)
	}
	for _, c := range open {
		if news := r.news(c.fingerprint); news != "" && !c.Resolved {
			p.changes = append(p.changes, r.close(c, news))
		}
	}
	return p
}

// planStanding plans for a finding that is still there, given its open comments.
func (r Review) planStanding(p *plan, placed Placement, own []openComment, mayPost bool) {
	if slices.ContainsFunc(own, func(c openComment) bool { return c.Resolved }) {
		return // A person has settled it.
	}
	current := slices.IndexFunc(own, func(c openComment) bool { return !c.Outdated })
	switch {
	case current >= 0:
		// A suggestion is right only on the very lines for which it was written.
		placed.Suggested = placed.Suggested && placed.Anchor == own[current].Anchor
		if body := placed.body(r.Change); body != strings.TrimSpace(own[current].Body) {
			p.changes = append(p.changes, change{comment: own[current].Comment, body: body})
		}
	case mayPost:
		p.posts = append(p.posts, github.Draft{Anchor: placed.Anchor, Body: placed.body(r.Change)})
	default:
		return
	}
	for i, c := range own {
		if i != current {
			p.changes = append(p.changes, r.close(c, "**Still there.** These lines have changed, so a newer comment takes over."))
		}
	}
}

func (r Review) close(c openComment, news string) change {
	return change{comment: c.Comment, body: closedBody(c.fingerprint, c.text, news), resolve: r.MayCommit}
}

// news says what became of a finding, or nothing when it stands or the run cannot tell.
func (r Review) news(fingerprint string) string {
	in := func(findings []checks.Finding) bool {
		return slices.ContainsFunc(findings, func(f checks.Finding) bool { return f.Fingerprint == fingerprint })
	}
	switch {
	case in(r.Report.Findings):
		return ""
	case in(r.Report.Ignored):
		return "**Ignored** by a comment, as of " + r.Pull.HeadSHA + "."
	case in(r.Report.Existing):
		return "**No longer new:** as of " + r.Pull.HeadSHA + ", the base branch has this fault too."
	case r.incomplete():
		return ""
	}
	return "**Fixed** as of " + r.Pull.HeadSHA + "."
}

// incomplete reports whether a finding might be missing only because its files were not read.
func (r Review) incomplete() bool {
	return slices.ContainsFunc(r.Report.NotChecked, func(n checks.NotChecked) bool { return n.Blocking }) ||
		slices.ContainsFunc(r.Report.Findings, func(f checks.Finding) bool { return f.Rule == "syntax-error" })
}
