package roots

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// Root is a folder in which Terraform is run.
type Root struct {
	Dir          string
	Environments []Environment
}

// Environment is one set of inputs that a root is run with. Pass Inputs to eval.Load with the root's Dir.
type Environment struct {
	// Name is unique within the root. It is empty for a root that is run in only one, unnamed way.
	Name string
	// Path is the named var file or the Terragrunt unit, if there is one.
	Path   string
	Inputs eval.Inputs
	// Files holds the var files and Terragrunt files that were read, those that did not parse too.
	Files []*terraform.File
	// Unread holds what left inputs unknown, beyond what the tree lists as skipped.
	Unread []terraform.Skip
	// Likeness is for an environment of the base.
	Likeness Likeness

	// reads holds the paths whose content or absence bears on the environment.
	reads []string
}

// All returns every root, and those that the limit on environments left out.
func (l *Layout) All() ([]Root, []terraform.Skip) {
	var all []Root
	var limit limit
	for _, dir := range l.dirs {
		if limit.spent(dir) {
			continue
		}
		if root := l.Root(dir); limit.admits(root) {
			all = append(all, root)
		}
	}
	return all, limit.skipped
}

// Root returns the folder with its environments, sorted by name. There is at least one.
func (l *Layout) Root(dir string) Root {
	var environments []Environment
	for _, u := range l.units[dir] {
		environments = append(environments, l.unitEnvironment(dir, u.path))
	}
	environments = append(environments, l.varFileEnvironments(dir)...)
	if len(l.units[dir]) == 0 {
		environments = l.withWorkspaces(dir, environments)
	}
	if len(environments) == 0 {
		environments = []Environment{l.defaults(dir)}
	}
	for i := range environments {
		environments[i].Inputs.OneOfSeveral = len(environments) > 1
	}
	distinguish(environments)
	slices.SortFunc(environments, func(a, b Environment) int { return strings.Compare(a.Name, b.Name) })
	return Root{dir, environments}
}

// defaults is the environment of a root that is run with no named var file.
func (l *Layout) defaults(dir string) Environment {
	env := l.withAutoLoaded(dir)
	for _, name := range slices.Concat(l.varFiles.possible[dir], l.varFiles.named[dir], l.varFiles.shared[dir]) {
		l.doubt(&env, name)
	}
	for _, u := range l.elsewhere[dir] {
		env.reads = append(env.reads, u.path)
		env.Inputs.Open, env.Inputs.Generated = true, true
	}
	return env
}

func (l *Layout) varFileEnvironments(dir string) []Environment {
	var environments []Environment
	companions := l.companions(l.varFiles.named[dir])
	for _, name := range l.varFiles.named[dir] {
		env := l.withAutoLoaded(dir)
		env.Name, env.Path = environmentName(name), name
		for _, shared := range l.varFiles.shared[dir] {
			if within(path.Dir(shared), name) {
				l.apply(&env, shared)
			}
		}
		for _, companion := range companions[name] {
			l.doubt(&env, companion)
		}
		l.apply(&env, name)
		environments = append(environments, env)
	}
	return environments
}

// routesToInputs returns every path and link that bears on an environment of the root, without evaluating any.
func (l *Layout) routesToInputs(dir string) []string {
	paths := slices.Concat(l.ownInputPaths(dir), l.varFiles.named[dir], l.varFiles.shared[dir], l.varFiles.possible[dir])
	for _, u := range slices.Concat(l.units[dir], l.elsewhere[dir]) {
		paths = append(paths, u.reads...)
	}
	var routes []string
	for _, name := range paths {
		routes = append(routes, l.tree.Route(name)...)
	}
	return routes
}

func (l *Layout) ownInputPaths(dir string) []string {
	return append(autoLoaded(l.tree, dir), path.Join(dir, terraform.LockFile))
}

const maxEnvironments = 5_000

// limit counts the environments of one run.
type limit struct {
	used    int
	skipped []terraform.Skip
}

// spent reports whether there is no room for even one environment of dir.
func (l *limit) spent(dir string) bool { return !l.fits(dir, 1) }

func (l *limit) admits(root Root) bool {
	if !l.fits(root.Dir, len(root.Environments)) {
		return false
	}
	l.used += len(root.Environments)
	return true
}

func (l *limit) fits(dir string, environments int) bool {
	if l.used+environments <= maxEnvironments {
		return true
	}
	reason := fmt.Sprintf("the run would pass its limit of %d root environments", maxEnvironments)
	l.skipped = append(l.skipped, terraform.Skip{Path: dir, Reason: reason})
	return false
}
