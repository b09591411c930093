package roots

import (
	"cmp"
	"path"
	"slices"

	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/terragrunt"
)

// Pair maps each root of head that is not new to its folder in base. A renamed root is known by its backend's key,
// or else by its files.
func Pair(base, head *Layout) map[string]string {
	pairs := map[string]string{}
	var added []string
	for _, dir := range head.dirs {
		if base.modules[dir] || base.IsRoot(dir) {
			pairs[dir] = dir
		} else {
			added = append(added, dir)
		}
	}
	if len(added) == 0 {
		return pairs
	}
	taken := map[string]bool{}
	for _, r := range renames(base, head, added) {
		if pairs[r.to] == "" && !taken[r.from] {
			pairs[r.to], taken[r.from] = r.from, true
		}
	}
	return pairs
}

// rename is the evidence that one root became another.
type rename struct {
	from, to string
	// state is 1 when the backend keys are the same, and name when the folders' own names are.
	state, files, name int
}

// renames returns the possible renames, likeliest first.
func renames(base, head *Layout, added []string) []rename {
	var removed []fingerprint
	for _, dir := range base.dirs {
		if !head.IsRoot(dir) {
			removed = append(removed, fingerprintOf(base.tree, dir))
		}
	}
	if len(removed) == 0 {
		return nil
	}
	var candidates []rename
	for _, dir := range added {
		after := fingerprintOf(head.tree, dir)
		for _, before := range removed {
			if r, ok := compare(before, after); ok {
				candidates = append(candidates, r)
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b rename) int {
		return cmp.Or(b.state-a.state, b.files-a.files, b.name-a.name)
	})
	return candidates
}

// fingerprint is what a root keeps when it is moved.
type fingerprint struct {
	dir, state string
	// files holds the blob ids of its configuration, var files and Terragrunt unit.
	files map[string]bool
}

func fingerprintOf(tree *terraform.Tree, dir string) fingerprint {
	f := fingerprint{dir: dir, files: map[string]bool{}}
	if module := tree.Module(dir); module != nil {
		f.state = module.BackendKey()
	}
	for _, name := range tree.Files(dir) {
		if !terraform.IsConfig(name) && !terraform.IsVarFile(name) && path.Base(name) != terragrunt.File {
			continue
		}
		if file, ok := tree.File(name); ok && len(file.Bytes) > 0 {
			f.files[tree.ID(name)] = true
		}
	}
	return f
}

func compare(before, after fingerprint) (rename, bool) {
	r := rename{from: before.dir, to: after.dir}
	for id := range after.files {
		if before.files[id] {
			r.files++
		}
	}
	if path.Base(before.dir) == path.Base(after.dir) {
		r.name = 1
	}
	if before.state != "" && before.state == after.state {
		r.state = 1
		return r, true
	}
	// Unrelated roots often share a versions.tf, so one file among many proves nothing.
	return r, r.files > 0 && 2*(r.files+r.name) >= min(len(before.files), len(after.files))
}

// alignEnvironments returns before with only the environments that after has too, under the names they have there.
func alignEnvironments(base, head *Layout, before, after Root) Root {
	keys := []func(l *Layout, root string, env Environment) string{
		func(_ *Layout, _ string, env Environment) string { return env.Path + "\x00" + env.Inputs.Workspace },
		func(_ *Layout, _ string, env Environment) string { return "name " + env.Name },
		func(_ *Layout, root string, env Environment) string {
			return relativeTo(root, env.Path) + "\x00" + env.Inputs.Workspace
		},
		func(l *Layout, _ string, env Environment) string { return l.tree.ID(env.Path) },
	}
	aligned := Root{Dir: before.Dir}
	left, wanted := before.Environments, slices.Clone(after.Environments)
	for _, key := range keys {
		waiting := map[string]int{}
		for i, env := range left {
			waiting[key(base, before.Dir, env)] = i
		}
		used := map[string]bool{}
		wanted = slices.DeleteFunc(wanted, func(env Environment) bool {
			k := key(head, after.Dir, env)
			i, found := waiting[k]
			if !found || k == "" {
				return false
			}
			delete(waiting, k)
			match := left[i]
			used[match.Name] = true
			match.Name = env.Name
			aligned.Environments = append(aligned.Environments, match)
			return true
		})
		left = slices.DeleteFunc(left, func(env Environment) bool { return used[env.Name] })
	}
	return aligned
}
