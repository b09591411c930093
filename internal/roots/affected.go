package roots

import (
	"cmp"
	"slices"

	"github.com/ekscheck/ekscheck/internal/terraform"
)

// Change is a root that a change can affect, before and after.
type Change struct {
	// Head has only the environments that the change can affect.
	Head Root
	// Base is nil for a new root. It has what each of Head's environments was, or a stand-in, under the name that
	// it has in Head. Its Dir differs when the root was renamed.
	Base *Root
}

// Affected returns the roots of head that read one of the changed paths, in order of folder, and those that the
// limit on environments left out. With a nil base every root is new.
func Affected(base, head *Layout, changed []string) ([]Change, []terraform.Skip) {
	if len(changed) == 0 {
		return nil, nil
	}
	a := newChangeSet(cmp.Or(base, head), head, changed)
	byTemplates := a.affectedByTemplates()
	var renamed map[string]string
	if base != nil {
		renamed = Pair(base, head)
	}
	var changes []Change
	var limit limit
	for _, dir := range head.dirs {
		formerDir, wasRoot := renamed[dir]
		whole := byTemplates[dir] || a.affectsCode(dir)
		inputs := a.mayAffectInputs(head, dir) || wasRoot && a.mayAffectInputs(base, formerDir)
		if !whole && !inputs && !a.mayReadData(dir) || limit.spent(dir) {
			continue
		}
		change := Change{Head: head.Root(dir)}
		if base != nil {
			change.Base = earlier(base, head, renamed, change.Head)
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
	if a.mayReadData(change.Head.Dir) {
		for _, env := range change.Head.Environments {
			affected[env.Name] = affected[env.Name] || a.readsData(change.Head.Dir, env)
		}
	}
	unaffected := func(env Environment) bool { return !affected[env.Name] }
	change.Head.Environments = slices.DeleteFunc(change.Head.Environments, unaffected)
	if change.Base != nil {
		change.Base.Environments = slices.DeleteFunc(change.Base.Environments, unaffected)
	}
}
