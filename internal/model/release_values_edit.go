package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model/helm"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Assignment is a value for a name, which is written as in a set entry.
type Assignment struct {
	Name  string
	Value value.Value
}

// ValueMove takes a value from one name to another.
type ValueMove struct{ From, To string }

// PutValues gives a release values in the way that it has its others: in its own last document, or else through set.
func (m *Model) PutValues(r *Release, assignments ...Assignment) edit.Change {
	var changes []edit.Change
	var added []setEntry
	for _, a := range assignments {
		code, ok := ReferenceTo(a.Value, r.Object.Module)
		if !ok || !m.suitsTwins(r, a.Name) {
			return edit.Change{}
		}
		if change := r.putInPlace(a, code); change.Possible() {
			changes = append(changes, change)
		} else {
			added = append(added, setEntry{a.Name, code})
		}
	}
	if len(added) > 0 {
		changes = append(changes, m.addSets(r, added...))
	}
	return edit.All(changes...)
}

// suitsTwins reports whether the releases that the same code makes are of the same chart, and agree on a value.
func (m *Model) suitsTwins(r *Release, name string) bool {
	return !slices.ContainsFunc(m.Releases(), func(other *Release) bool {
		twin := other != r && sameCode(other.Args, r.Args) && !r.BuiltIn
		return twin && (other.Chart != r.Chart || !value.Same(other.Values().At(name), r.Values().At(name)))
	})
}

func (r *Release) putInPlace(a Assignment, code string) edit.Change {
	path, documents := helm.Path(a.Name), r.Values().Documents
	if set, ok := r.setAt(path); ok {
		if !inBlock(set.Value.Site(), r.Object) {
			return edit.Change{}
		}
		return edit.Set(set.Value, setCode(code)).In(r.Object.Module)
	}
	if len(documents) == 0 || !inBlock(documents[len(documents)-1].Origin(), r.Object) {
		return edit.Change{}
	}
	current := documents[len(documents)-1].Get(path...)
	if current.Written() && current.Site().Expr == nil && a.Value.Known() {
		if flag, _ := a.Value.Bool(); a.Value.Kind() == value.Bool {
			return edit.SetBool(current, flag)
		}
		text, _ := a.Value.Text()
		return edit.SetString(current, text)
	}
	if current.Written() && !inBlock(current.Site(), r.Object) {
		return edit.Change{}
	}
	return edit.Set(current, code).In(r.Object.Module)
}

// setCode quotes a bool, since a set entry takes text.
func setCode(code string) string {
	if code == "true" || code == "false" {
		return edit.Quote(code)
	}
	return code
}

// MoveValues gives values other names. What cannot be taken out of its place, as in YAML text, is copied.
func (m *Model) MoveValues(r *Release, moves ...ValueMove) edit.Change {
	var changes []edit.Change
	var copies []Assignment
	var taken [][]string
	for _, move := range moves {
		from := helm.Path(move.From)
		v := r.Values().Get(from...)
		set, isSet := r.setAt(from)
		switch {
		case isSet:
			changes = append(changes, edit.SetString(set.Name, move.To))
		case !inCode(v.Site()):
			return edit.Change{}
		default:
			copies = append(copies, Assignment{move.To, v})
			taken = append(taken, from)
		}
	}
	if len(copies) > 0 {
		changes = append(changes, m.PutValues(r, copies...))
	}
	removals := slices.Clone(changes)
	for _, document := range r.Values().Documents {
		removals = append(removals, r.prune(document, taken, moves)...)
	}
	return edit.First(edit.All(removals...), edit.All(changes...))
}

// prune removes paths from a document in the release's own block, with the maps that held nothing else.
func (r *Release) prune(document value.Value, paths [][]string, moves []ValueMove) []edit.Change {
	var removals []edit.Change
	var walk func(path []string, tree value.Value)
	walk = func(path []string, tree value.Value) {
		receives := slices.ContainsFunc(moves, func(move ValueMove) bool { return startsWith(helm.Path(move.To), path) })
		if !receives && onlyHolds(tree, path, paths) && inBlock(tree.Site(), r.Object) {
			removals = append(removals, edit.Remove(tree))
			return
		}
		for _, key := range tree.Keys() {
			name, _ := key.Text()
			walk(append(slices.Clip(path), name), tree.Get(name))
		}
	}
	walk(nil, document)
	return removals
}

// onlyHolds reports whether the tree at a path is one of paths, or holds nothing but some of them.
func onlyHolds(tree value.Value, path []string, paths [][]string) bool {
	if slices.ContainsFunc(paths, func(p []string) bool { return slices.Equal(p, path) }) {
		return true
	}
	return len(tree.Keys()) > 0 && !slices.ContainsFunc(tree.Keys(), func(key value.Value) bool {
		name, _ := key.Text()
		return !onlyHolds(tree.Get(name), append(slices.Clip(path), name), paths)
	})
}

func startsWith(path, prefix []string) bool {
	return len(prefix) <= len(path) && slices.Equal(path[:len(prefix)], prefix)
}

// DropFlag takes a flag from a release. In YAML text, it becomes false.
func (r *Release) DropFlag(name string) edit.Change {
	if set, ok := r.setAt(helm.Path(name)); ok {
		return edit.Remove(set.Entry)
	}
	flag := r.Values().At(name)
	if !inCode(flag.Site()) {
		return edit.Change{}
	}
	return edit.First(edit.Remove(flag), edit.SetBool(flag, false))
}

// HasValuesFile reports whether one of the release's documents is a file.
func (r *Release) HasValuesFile() bool {
	return slices.ContainsFunc(r.Values().Documents, func(document value.Value) bool {
		return slices.ContainsFunc(document.Elements(), func(v value.Value) bool { return v.Site() != nil && !inCode(v.Site()) })
	})
}

// setAt returns the set entry that decides a path.
func (r *Release) setAt(path []string) (helm.Set, bool) {
	for _, set := range slices.Backward(r.Values().Sets) {
		if set.Name.Known() && slices.Equal(set.Path, path) {
			return set, true
		}
	}
	return helm.Set{}, false
}

// inCode reports whether a site is in Terraform code, rather than in a file that the code reads.
func inCode(site *value.Site) bool {
	return site != nil && terraform.IsConfig(site.Range.Filename) && terraform.IsNative(site.Range.Filename)
}
