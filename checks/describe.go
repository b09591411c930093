package checks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/changes"
	"github.com/ekscheck/ekscheck/internal/fault"
	"github.com/ekscheck/ekscheck/internal/inspect"
)

// A finding names at most this many related places and instances.
const (
	maxRelated   = 100
	maxInstances = 10
)

// describe makes one finding of the faults that share a fingerprint. The worst of them speaks for all.
func (r *run) describe(faults []*fault.Fault) *entry {
	for i, f := range faults {
		if f.WorseThan(faults[0]) {
			faults[0], faults[i] = f, faults[0]
		}
	}
	first := faults[0]
	var change *changes.Set
	if !first.Existing {
		change = r.inspector.Change
	}
	primary, related := first.Places(change)
	related = slices.Concat(related, otherPlaces(faults, primary, change), instances(faults))
	if change != nil {
		files := r.results[inspect.ID{Dir: first.Root, Environment: first.Environment}].Files
		if cause, ok := first.LikelyCause(change, files); ok {
			related = slices.Insert(related, 0, cause)
		}
	}
	f := Finding{
		Rule: first.Rule.ID, Severity: r.severity(first.Rule.ID, Severity(first.Severity)),
		Path: primary.Path, StartLine: primary.First, EndLine: primary.Last, StartColumn: max(primary.Column, 1),
		Message: first.Message, Symptom: first.Symptom,
		Root: first.Root, Address: first.Address, Environments: environments(faults), Fingerprint: first.Fingerprint,
		Related:   notes(related),
		Sensitive: slices.ContainsFunc(faults, func(f *fault.Fault) bool { return f.Sensitive }),
	}
	if first.Ignored() {
		f.Ignore = &Ignore{Path: first.Ignore.Path, Line: first.Ignore.Line, Reason: first.Ignore.Reason, New: first.NewIgnore}
	}
	return &entry{f, faults}
}

// otherPlaces returns each further fault that has another cause or another line than those before it.
func otherPlaces(faults []*fault.Fault, primary fault.Place, change *changes.Set) []fault.Place {
	type shown struct {
		cause, path string
		line        int
	}
	seen := map[shown]bool{{faults[0].Cause, primary.Path, primary.First}: true}
	var places []fault.Place
	for _, f := range faults[1:] {
		place, _ := f.Places(change)
		if key := (shown{f.Cause, place.Path, place.First}); !seen[key] {
			seen[key], place.Text = true, "also: "+f.Message
			places = append(places, place)
		}
	}
	return places
}

// instances returns a note that lists the instances, when there are several.
func instances(faults []*fault.Fault) []fault.Place {
	names := distinct(faults, func(f *fault.Fault) string { return f.Instance })
	block := faults[0].Block
	if len(names) < 2 {
		return nil
	}
	text := "instances: " + strings.Join(names[:min(len(names), maxInstances)], ", ")
	if more := len(names) - maxInstances; more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return []fault.Place{{Path: block.Filename, First: block.Start.Line, Last: block.Start.Line, Text: text}}
}

func environments(faults []*fault.Fault) []string {
	return distinct(faults, func(f *fault.Fault) string { return f.Environment })
}

// distinct returns the names that are not empty, sorted, each once.
func distinct(faults []*fault.Fault, name func(*fault.Fault) string) []string {
	names := []string{}
	for _, f := range faults {
		if n := name(f); n != "" {
			names = append(names, n)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func notes(places []fault.Place) []Note {
	list := []Note{}
	for _, p := range places {
		if n := (Note{Path: p.Path, StartLine: p.First, EndLine: p.Last, Message: p.Text}); len(list) < maxRelated && !slices.Contains(list, n) {
			list = append(list, n)
		}
	}
	return list
}
