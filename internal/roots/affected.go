package roots

import (
	"path"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/terragrunt"
)

// Change is a root that a change can affect, before and after.
type Change struct {
	// Head has only the environments that the change can affect.
	Head Root
	// Base is nil for a new root. It has those of Head's environments that it had too, under the names that they have
	// in Head. Its Dir differs when the root was renamed.
	Base *Root
}

// Affected returns the roots of head that read one of the changed paths, in order of folder, and those that the
// limit on environments left out.
func Affected(base, head *Layout, changed []string) ([]Change, []terraform.Skip) {
	if len(changed) == 0 {
		return nil, nil
	}
	a := newChangeSet(base, head, changed)
	renamed := Pair(base, head)
	var changes []Change
	var limit limit
	for _, dir := range head.dirs {
		before, wasRoot := renamed[dir]
		whole := a.affectsCode(dir)
		if !whole && !a.mayAffectInputs(head, dir) && (!wasRoot || !a.mayAffectInputs(base, before)) {
			continue
		}
		if limit.spent(dir) {
			continue
		}
		change := Change{Head: head.Root(dir)}
		if wasRoot {
			change.Base = new(alignEnvironments(base, head, base.Root(before), change.Head))
		}
		if !whole {
			a.narrow(&change)
		}
		if len(change.Head.Environments) > 0 && limit.admits(change.Head) {
			changes = append(changes, change)
		}
	}
	return changes, limit.skipped
}

// changeSet answers which things the changed paths touch.
type changeSet struct {
	head  *Layout
	paths map[string]bool
	// modules holds the folders in which configuration changed.
	modules map[string]bool
	// data holds the changed paths that Terraform reads only when a function names them.
	data     []string
	patterns map[string][]string
}

func newChangeSet(base, head *Layout, changed []string) *changeSet {
	a := &changeSet{head: head, paths: map[string]bool{}, modules: map[string]bool{}, patterns: map[string][]string{}}
	for _, name := range changed {
		a.paths[name] = true
		switch {
		case terraform.IsConfig(name):
			a.modules[path.Dir(name)] = true
		case !terraform.IsVarFile(name) && path.Base(name) != terragrunt.File && path.Base(name) != terraform.LockFile:
			a.data = append(a.data, name)
		}
	}
	for _, name := range head.tree.Links() {
		if !a.touches(head, name) {
			continue
		}
		if terraform.IsConfig(name) {
			a.modules[path.Dir(name)] = true
		} else if head.tree.Exists(name) || base.tree.Exists(name) {
			a.data = append(a.data, name)
		}
	}
	return a
}

// touches reports whether name, or a link on the way to it, has changed.
func (a *changeSet) touches(l *Layout, name string) bool {
	return slices.ContainsFunc(l.tree.Route(name), func(step string) bool {
		return a.paths[step] || slices.ContainsFunc(ancestors(step), func(dir string) bool { return a.paths[dir] })
	})
}

// affectsCode reports whether the change reaches every environment of a root. The head alone tells: the root can have
// stopped reading a file only if a file that it still reads has changed.
func (a *changeSet) affectsCode(root string) bool {
	for _, dir := range a.head.reach(root) {
		if a.modules[dir] || slices.ContainsFunc(a.head.sources[dir], a.affectsSource) {
			return true
		}
		if _, known := a.patterns[dir]; !known {
			a.patterns[dir] = filePatterns(a.head.tree, dir)
		}
		if slices.ContainsFunc(a.patterns[dir], func(pattern string) bool { return a.matches(anchor(root, pattern)) }) {
			return true
		}
	}
	return false
}

// affectsSource reports whether a called folder was removed, or a link to it changed.
func (a *changeSet) affectsSource(source string) bool {
	resolved, _ := a.head.tree.Resolve(source)
	return a.modules[resolved] || a.touches(a.head, source)
}

func (a *changeSet) matches(pattern pathPattern) bool {
	if pattern.exact {
		return a.touches(a.head, pattern.prefix)
	}
	dir, start := path.Split(pattern.prefix)
	if a.touches(a.head, dir) {
		return true
	}
	if resolved, _ := a.head.tree.Resolve(dir); resolved != "." {
		start = resolved + "/" + start
	}
	return slices.ContainsFunc(a.data, func(name string) bool {
		return strings.HasPrefix(name, start) && strings.HasSuffix(name, pattern.suffix)
	})
}

// mayAffectInputs spares evaluating the environments of a root whose input files are all unchanged.
func (a *changeSet) mayAffectInputs(l *Layout, dir string) bool {
	return a.touchesAny(l, l.inputPaths(dir))
}

func (a *changeSet) touchesAny(l *Layout, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return a.touches(l, name) })
}

// narrow keeps the environments that read a changed file, or did before.
func (a *changeSet) narrow(change *Change) {
	affected := map[string]bool{}
	environments := change.Head.Environments
	if change.Base != nil {
		environments = slices.Concat(environments, change.Base.Environments)
	}
	for _, env := range environments {
		if a.touchesAny(a.head, env.reads) {
			affected[env.Name] = true
		}
	}
	unaffected := func(env Environment) bool { return !affected[env.Name] }
	change.Head.Environments = slices.DeleteFunc(change.Head.Environments, unaffected)
	if change.Base != nil {
		change.Base.Environments = slices.DeleteFunc(change.Base.Environments, unaffected)
	}
}
