// Package roots finds the folders in which Terraform is run, the sets of inputs that each is run with, and which of
// them a change can affect.
package roots

import (
	"context"
	"maps"
	"path"
	"slices"

	"github.com/ekscheck/ekscheck/internal/terraform"
)

// Options are what a tree does not say of itself.
type Options struct {
	// Environments maps a root to its var files, one for each environment, in place of those that would be guessed.
	Environments map[string][]string
	// Base, if not nil, is the layout before a change. Its roots stay roots.
	Base *Layout
}

// Layout is the roots of one tree. It is safe for concurrent use.
type Layout struct {
	ctx  context.Context
	tree *terraform.Tree
	dirs []string
	// modules holds the folders with configuration.
	modules map[string]bool
	// folders holds each module and root.
	folders map[string]*folder
	// units holds the Terragrunt units by the folder that they run.
	units map[string][]unit
	// elsewhere holds the units that may run a folder through an address that we cannot follow.
	elsewhere map[string][]unit
	varFiles  varFiles
}

// Find finds the roots. It parses only the files that bear on which folders those are.
func Find(ctx context.Context, tree *terraform.Tree, opts Options) *Layout {
	l := &Layout{ctx: ctx, tree: tree, modules: map[string]bool{}, folders: map[string]*folder{}}
	called := map[string]bool{}
	modules := tree.ModuleDirs()
	for _, dir := range modules {
		l.modules[dir] = true
		for _, callee := range l.callees(dir) {
			called[callee] = true
		}
	}
	l.findUnits()
	configured := configuredVarFiles(tree, opts.Environments)

	isRoot := map[string]bool{}
	for dir := range l.units {
		isRoot[dir] = true
	}
	for _, dir := range modules {
		_, named := configured[dir]
		if !called[dir] || named || opts.Base.IsRoot(dir) || tree.HasBackend(dir) {
			isRoot[dir] = true
		}
	}
	l.breakCycles(modules, isRoot)
	l.dirs = slices.Sorted(maps.Keys(isRoot))
	l.varFiles = l.assignVarFiles(configured)
	for _, dir := range slices.Concat(modules, l.dirs) {
		l.folders[dir] = l.newFolder(dir)
	}
	return l
}

// IsRoot reports whether dir is a root. A nil layout has none.
func (l *Layout) IsRoot(dir string) bool {
	if l == nil {
		return false
	}
	_, found := slices.BinarySearch(l.dirs, dir)
	return found
}

// On returns the same roots with their inputs read from another tree, such as one with a fix applied.
func (l *Layout) On(tree *terraform.Tree) *Layout {
	moved := *l
	moved.tree = tree
	return &moved
}

func (l *Layout) callees(dir string) []string {
	var dirs []string
	for _, source := range l.tree.LocalSources(dir) {
		if callee, ok := l.tree.Resolve(source); ok {
			dirs = append(dirs, callee)
		}
	}
	return dirs
}

// reach returns the given folders and all that they call, directly or not, each once.
func (l *Layout) reach(dirs ...string) []string {
	var reached []string
	seen := map[string]bool{}
	for queue := slices.Clone(dirs); len(queue) > 0; queue = queue[1:] {
		if dir := queue[0]; !seen[dir] {
			seen[dir] = true
			reached = append(reached, dir)
			queue = append(queue, l.callees(dir)...)
		}
	}
	return reached
}

// breakCycles adds a root for modules that only call each other, which would otherwise go unchecked without a word.
func (l *Layout) breakCycles(modules []string, isRoot map[string]bool) {
	covered := map[string]bool{}
	cover := func(dirs []string) {
		for _, dir := range dirs {
			covered[dir] = true
		}
	}
	cover(l.reach(slices.Collect(maps.Keys(isRoot))...))
	for _, dir := range modules {
		if covered[dir] {
			continue
		}
		if reached := l.reach(l.callees(dir)...); slices.Contains(reached, dir) {
			isRoot[dir] = true
			cover(reached)
		}
	}
}

// ancestors returns the folders that hold name, nearest first.
func ancestors(name string) []string {
	var dirs []string
	for name != path.Dir(name) {
		name = path.Dir(name)
		dirs = append(dirs, name)
	}
	return dirs
}
