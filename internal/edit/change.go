// Package edit states fixes as changes to values, and turns them into byte edits that keep a file's form.
//
// A rule says what a value must become, and need not know whether it is an argument, a nested block or an entry of an
// object in a module call, a local, a default or a var file:
//
//	edit.SetInt(group.Get("desired_size"), 3)                  // rewrites the literal, or adds the argument
//	edit.Set(args.Block("access_config").Get("mode"), `"API"`) // creates the block if need be
//	edit.Append(args.Get("subnet_ids"), "aws_subnet.b.id").In(o.Module)
//	edit.First(edit.SetString(arn, fixed), edit.Wrap(arn.Site(), "lower(", ")"))
//
// Code is HCL with "\n" between its lines; it is indented for you. Code that refers to anything needs In. What cannot
// be done with certainty gives a change that Resolve refuses. In JSON files only literals and keys can be rewritten.
package edit

import (
	"maps"
	"slices"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Change is an intended edit of Terraform code. The zero Change is one that cannot be made, so a fix that holds it
// is not offered. Stating one is cheap: files are only looked at by Resolve.
type Change struct {
	steps []step
}

// step is the part of a change that concerns one place.
type step struct {
	path string
	src  []byte
	// plan notes the step in its file, and reports whether it can be made.
	plan func(*file) bool
	// at is where code is written, and writes is that code.
	at     *value.Site
	writes snippet
	// module is the one that the code was written for.
	module *eval.Module
	// choices, in a step that has nothing else, are changes of which the first that can be made is.
	choices []Change
}

// changeAt returns the change that plan makes in the file of a site.
func changeAt(site *value.Site, writes snippet, plan func(*file) bool) Change {
	if site == nil || site.Home == nil {
		return Change{}
	}
	src := site.Home.Read(site.Range.Filename)
	if site.Range.End.Byte > len(src) {
		return Change{}
	}
	return Change{[]step{{path: site.Range.Filename, src: src, plan: plan, at: site, writes: writes}}}
}

// In says which module the references in the change's code belong to. The change cannot be made if its place turns
// out to be in another module, a var file or a variable's default.
func (c Change) In(module *eval.Module) Change {
	steps := slices.Clone(c.steps)
	for i := range steps {
		steps[i].module = module
	}
	return Change{steps}
}

// Possible reports whether the change can be made on its own.
func (c Change) Possible() bool {
	_, ok := planned(c)
	return ok
}

// All returns the changes as one, which cannot be made if one of them cannot.
func All(changes ...Change) Change {
	var all Change
	for _, change := range changes {
		if len(change.steps) == 0 {
			return Change{}
		}
		all.steps = append(all.steps, change.steps...)
	}
	return all
}

// First returns the first of the changes that can be made.
func First(changes ...Change) Change {
	return Change{[]step{{choices: changes}}}
}

// decided returns the change with its choices made.
func (c Change) decided() Change {
	parts := make([]Change, len(c.steps))
	for i, s := range c.steps {
		if s.plan != nil {
			parts[i] = Change{c.steps[i : i+1]}
			continue
		}
		for k, choice := range s.choices {
			if s.module != nil {
				choice = choice.In(s.module)
			}
			if k == len(s.choices)-1 || choice.Possible() {
				parts[i] = choice.decided()
				break
			}
		}
	}
	return All(parts...)
}

// Resolve turns changes into sorted edits that do not overlap. It reports false when one of them cannot be made,
// and when they contradict each other or change nothing. Whether the result parses is for verification to say.
func Resolve(changes ...Change) ([]Edit, bool) {
	files, ok := planned(All(changes...))
	var edits []Edit
	for _, f := range files {
		edits = append(edits, f.formatted()...)
	}
	return edits, ok
}

// planned returns the files of a change in order of path, each with its edits as they are before formatting.
func planned(c Change) ([]*file, bool) {
	byPath := map[string]*file{}
	for _, s := range c.decided().steps {
		if byPath[s.path] == nil {
			byPath[s.path] = s.open()
		}
		if f := byPath[s.path]; !s.fits(f) || !s.plan(f) {
			return nil, false
		}
	}
	var files []*file
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		if f := byPath[path]; !f.finish() {
			return nil, false
		} else if len(f.edits) > 0 {
			files = append(files, f)
		}
	}
	return files, len(files) > 0
}
