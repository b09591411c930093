package fault

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/ekscheck/ekscheck/internal/changes"
)

// Place is a range of lines, with what to say of it.
type Place struct {
	Path        string
	First, Last int
	// Column is 0 when the place is whole lines.
	Column int
	Text   string
}

func placeOf(r hcl.Range, text string) Place {
	last := r.End.Line
	if r.End.Column <= 1 {
		last-- // The range ends with a newline.
	}
	first := max(r.Start.Line, 1)
	return Place{Path: r.Filename, First: first, Last: max(first, last), Column: r.Start.Column, Text: text}
}

func (p Place) holds(other Place) bool {
	return p.Path == other.Path && p.First <= other.First && other.First <= p.Last
}

// Places returns where to show the fault, and its related places. That is the line which sets the value, unless the
// change, which may be nil, wrote another line that feeds the fault.
func (f *Fault) Places(change *changes.Set) (primary Place, related []Place) {
	primary, written := f.At.written(change)
	for _, note := range f.Related {
		place, noteWritten := note.At.written(change)
		if noteWritten && !written {
			primary, written = place, true
		}
		place.Text = note.Text
		related = append(related, place)
	}
	related = append(related, f.context(primary)...)
	if f.Ignore != nil && !f.Ignored() {
		related = append(related, Place{Path: f.Ignore.Path, First: f.Ignore.Line, Last: f.Ignore.Line, Text: "this ignore comment has no effect, because it gives no reason"})
	}
	return primary, related
}

// context returns the block that breaks and the value's origin, where the primary place is neither.
func (f *Fault) context(primary Place) []Place {
	var places []Place
	block, origin := placeOf(f.Block, ""), placeOf(f.At.Hops[0], "the value at fault is set here")
	if block.Path != "" && !block.holds(primary) {
		use := placeOf(f.At.Hops[len(f.At.Hops)-1], "")
		if !block.holds(use) {
			use = Place{Path: block.Path, First: block.First, Last: block.First}
		}
		use.Text = "it breaks " + f.Address
		places = append(places, use)
	}
	if !origin.holds(primary) && !slices.ContainsFunc(places, origin.holds) {
		places = append(places, origin)
	}
	return places
}

// written returns the first place of the trail that the change wrote, or else its origin and false.
func (t Trail) written(change *changes.Set) (Place, bool) {
	for _, r := range slices.Concat(t.Hops, t.Inputs) {
		if t.surrounds(r) {
			continue
		}
		place := placeOf(r, "")
		if line, ok := change.Written(place.Path, place.First, place.Last); ok {
			if line != place.First {
				place = Place{Path: place.Path, First: line, Last: line}
			}
			return place, true
		}
	}
	return placeOf(t.Hops[0], ""), false
}

// surrounds reports whether r is a larger text that the value is written in, whose other lines do not feed it.
func (t Trail) surrounds(r hcl.Range) bool {
	origin := t.Hops[0]
	return r.Filename == origin.Filename && r.Start.Byte < origin.Start.Byte && origin.End.Byte <= r.End.Byte
}

// Touched reports whether the change reaches into the fault's own lines or its block.
func (f *Fault) Touched(change *changes.Set) bool {
	_, inBlock := changedIn(change, f.Block)
	return inBlock || f.onWrittenLine(change)
}

func (f *Fault) onWrittenLine(change *changes.Set) bool {
	isWritten := func(n Note) bool { _, ok := n.At.written(change); return ok }
	return isWritten(Note{At: f.At}) || slices.ContainsFunc(f.Related, isWritten)
}

// LikelyCause returns a changed line to blame for a fault that has none among its places: one in the code around it,
// or else the first in the files that its root reads.
func (f *Fault) LikelyCause(change *changes.Set, files []string) (Place, bool) {
	if f.onWrittenLine(change) {
		return Place{}, false
	}
	for _, r := range slices.Concat(f.At.Hops, []hcl.Range{f.Block}, f.Calls) {
		if place, ok := changedIn(change, r); ok {
			return place, true
		}
	}
	origin := placeOf(f.At.Hops[0], "")
	for _, path := range slices.Concat([]string{origin.Path}, files) {
		if hunks := change.Hunks(path); len(hunks) > 0 {
			distance := func(h changes.Hunk) int { return max(h.First-origin.First, origin.First-h.First) }
			if path == origin.Path {
				return causeAt(path, slices.MinFunc(hunks, func(a, b changes.Hunk) int { return distance(a) - distance(b) })), true
			}
			return causeAt(path, hunks[0]), true
		}
	}
	return Place{}, false
}

func changedIn(change *changes.Set, r hcl.Range) (Place, bool) {
	p := placeOf(r, "")
	if line, ok := change.Removed(p.Path, p.First, p.Last); ok {
		return causeAt(p.Path, changes.Hunk{First: line, Removal: true}), true
	}
	line, ok := change.Written(p.Path, p.First, p.Last)
	return causeAt(p.Path, changes.Hunk{First: line}), ok
}

func causeAt(path string, h changes.Hunk) Place {
	text := "the likely cause is this change"
	if h.Removal {
		text = "the likely cause is what was removed here"
	}
	return Place{Path: path, First: h.First, Last: h.First, Text: text}
}
