package roots

import (
	"path"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/terragrunt"
)

// changeSet answers which things the changed paths touch.
type changeSet struct {
	head  *Layout
	paths map[string]bool
	// modules holds the folders in which configuration changed.
	modules map[string]bool
	// data holds the changed paths that Terraform reads only when a function names them.
	data []string
}

func newChangeSet(base, head *Layout, changed []string) *changeSet {
	a := &changeSet{head: head, paths: map[string]bool{}, modules: map[string]bool{}}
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
	return slices.ContainsFunc(l.tree.Route(name), a.covers)
}

// covers reports whether a clean path, or a folder that holds it, has changed.
func (a *changeSet) covers(name string) bool {
	for !a.paths[name] {
		last := strings.LastIndexByte(name, '/')
		if last < 0 {
			return false
		}
		name = name[:last]
	}
	return true
}

// affectsCode reports whether the change reaches every environment of a root. The head alone tells: the root can have
// stopped reading a file only if a file that it still reads has changed.
func (a *changeSet) affectsCode(root string) bool {
	return slices.ContainsFunc(a.head.folders[root].reach(), func(dir string) bool {
		return a.modules[dir] || slices.ContainsFunc(a.head.tree.LocalSources(dir), a.affectsSource)
	}) || a.anyRead(root, func(read fileRead) bool { return read.path == nil })
}

// mayReadData reports whether a file that an environment's values name may have changed.
func (a *changeSet) mayReadData(root string) bool {
	return a.anyRead(root, func(read fileRead) bool { return read.path != nil })
}

// anyRead reports whether the pattern of one of a root's reads of a certain kind matches a changed path.
func (a *changeSet) anyRead(root string, ofKind func(fileRead) bool) bool {
	return slices.ContainsFunc(a.head.folders[root].reach(), func(dir string) bool {
		return slices.ContainsFunc(a.head.readsOf(dir), func(read fileRead) bool { return ofKind(read) && a.matches(anchor(root, read.pattern)) })
	})
}

// readsData evaluates the paths that mayReadData left open. One that stays unknown is no concern: no check reads it.
func (a *changeSet) readsData(root string, env Environment) bool {
	for _, module := range eval.Load(a.head.ctx, a.head.tree, root, env.Inputs).Modules() {
		for _, read := range a.head.readsOf(module.Code.Dir) {
			if read.path == nil {
				continue
			}
			if name, known := module.Scope().Eval(read.path).Text(); known && a.touches(a.head, path.Join(root, name)) {
				return true
			}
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
	return slices.ContainsFunc(l.folders[dir].inputRoutes(), a.covers)
}

func (a *changeSet) touchesAny(l *Layout, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return a.touches(l, name) })
}
