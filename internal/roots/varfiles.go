package roots

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/terragrunt"
)

var (
	exampleName = lazy.Regexp(`(?i)(^|[._/-])(examples?|samples?|templates?|tmpl|dist|your)($|[._/-])`)
	backendName = lazy.Regexp(`(?i)(^|[._/-])backends?($|[._/-])`)
	// sharedName is a file that is passed together with each environment's own.
	sharedName = lazy.Regexp(`(?i)^(common|shared|globals?|secrets?)$`)
)

// varFiles holds, by root, the var files that Terraform does not load by itself.
type varFiles struct {
	// named holds one file for each environment.
	named map[string][]string
	// shared holds the files that go under those named files that lie beside or below them.
	shared map[string][]string
	// possible holds the files that the root may be run with, though we cannot tell.
	possible map[string][]string
}

// configuredVarFiles reads the paths in the settings as relative to the root, or else to the top of the repository.
func configuredVarFiles(tree *terraform.Tree, settings map[string][]string) map[string][]string {
	configured := map[string][]string{}
	for dir, names := range settings {
		dir = path.Clean(dir)
		configured[dir] = nil
		for _, name := range names {
			if inRoot := path.Join(dir, name); tree.Exists(inRoot) || !tree.Exists(name) {
				name = inRoot
			}
			configured[dir] = append(configured[dir], path.Clean(name))
		}
	}
	return configured
}

func (l *Layout) assignVarFiles(configured map[string][]string) varFiles {
	v := varFiles{map[string][]string{}, map[string][]string{}, map[string][]string{}}
	claimed := l.readByUnits()
	for _, names := range configured {
		for _, name := range names {
			claimed[name] = true
		}
	}
	for _, link := range l.tree.Links() {
		// A var file that is shared by linking to it belongs where the links are.
		if target, _ := l.tree.Resolve(link); terraform.IsVarFile(link) && path.Dir(target) != path.Dir(link) && !l.IsRoot(path.Dir(target)) {
			claimed[target] = true
		}
	}
	for _, name := range l.tree.Paths() {
		if !claimed[name] && l.isNamedVarFile(name) {
			owner, others := l.ownerOf(name)
			if owner != "" {
				v.named[owner] = append(v.named[owner], name)
			}
			for _, dir := range others {
				v.possible[dir] = append(v.possible[dir], name)
			}
		}
	}
	for dir, names := range v.named {
		v.named[dir], v.shared[dir] = splitShared(names)
	}
	for dir, names := range configured {
		v.named[dir], v.shared[dir], v.possible[dir] = names, nil, nil
	}
	return v
}

func (l *Layout) isNamedVarFile(name string) bool {
	if !terraform.IsVarFile(name) || exampleName().MatchString(path.Base(name)) {
		return false
	}
	dir := path.Dir(name)
	if l.modules[dir] {
		return l.IsRoot(dir) && !isAutoLoaded(name)
	}
	// Beside a unit or a test, the file belongs to that.
	return !slices.ContainsFunc(l.tree.Files(dir), func(other string) bool {
		return path.Base(other) == terragrunt.File || strings.HasSuffix(other, ".tftest.hcl")
	})
}

// ownerOf returns the root that is run with a var file or, when that is in doubt, those that may be.
func (l *Layout) ownerOf(name string) (owner string, possible []string) {
	keys, readable := l.keysOf(name)
	dirs := ancestors(name)
	relative := name
	if i := slices.IndexFunc(dirs, l.IsRoot); i >= 0 {
		relative = relativeTo(dirs[i], name)
		fits := !readable || len(keys) == 0 || l.declared(dirs[i], keys) > 0
		if fits && !l.isNoInput(relative, dirs[i], keys) {
			return dirs[i], nil
		}
	}
	if len(keys) == 0 {
		return "", nil
	}
	var whole []string
	for _, dir := range l.dirs {
		declared := l.declared(dir, keys)
		if 2*declared < len(keys) || l.isNoInput(relative, dir, keys) {
			continue
		}
		possible = append(possible, dir)
		if declared == len(keys) {
			whole = append(whole, dir)
		}
	}
	if len(whole) == 1 {
		return whole[0], nil
	}
	return "", possible
}

// isNoInput reports whether a file lies among examples, or holds the settings of a backend rather than variables.
func (l *Layout) isNoInput(name, dir string, keys []string) bool {
	return exampleName().MatchString(path.Dir(name)) ||
		backendName().MatchString(name) && (l.declared(dir, keys) < len(keys) || slices.Contains(keys, "bucket"))
}

func (l *Layout) keysOf(name string) (keys []string, readable bool) {
	file, ok := l.tree.Parsed(name)
	if !ok || file.Body == nil {
		return nil, false
	}
	return slices.Collect(maps.Keys(file.Body.Attributes)), true
}

// declared counts the keys that are variables of the module in dir. One that did not parse may declare them all.
func (l *Layout) declared(dir string, keys []string) int {
	module := l.tree.Module(dir)
	if module == nil {
		return 0
	}
	count := 0
	for _, key := range keys {
		if module.Variables[key] != nil || module.Incomplete && l.tree.Mentions(dir, "variable", key) {
			count++
		}
	}
	return count
}

// splitShared takes out of names the files that are layered under others.
func splitShared(names []string) (named, shared []string) {
	isShared := func(name string) bool { return sharedName().MatchString(varFileStem(name)) }
	for _, name := range names {
		if isShared(name) && slices.ContainsFunc(names, func(other string) bool { return !isShared(other) && within(path.Dir(name), other) }) {
			shared = append(shared, name)
		} else {
			named = append(named, name)
		}
	}
	return named, shared
}

// autoLoaded returns the var files that Terraform loads from dir by itself, in the order in which they win.
func autoLoaded(tree *terraform.Tree, dir string) []string {
	var first, rest []string
	for _, name := range tree.Files(dir) {
		switch {
		case !isAutoLoaded(name):
		case varFileStem(name) == "terraform":
			first = append(first, name)
		default:
			rest = append(rest, name)
		}
	}
	return append(first, rest...)
}

func isAutoLoaded(name string) bool {
	stem := varFileStem(name)
	return terraform.IsVarFile(name) && (stem == "terraform" || strings.HasSuffix(stem, ".auto"))
}

func varFileStem(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(path.Base(name), ".json"), ".tfvars")
}

func within(dir, name string) bool { return dir == "." || strings.HasPrefix(name, dir+"/") }

// relativeTo returns the path that leads from dir to name.
func relativeTo(dir, name string) string {
	up := "."
	for ; dir != name && !within(dir, name); dir = path.Dir(dir) {
		up = path.Join(up, "..")
	}
	if dir == name {
		return up
	}
	return path.Join(up, strings.TrimPrefix(name, dir+"/"))
}
