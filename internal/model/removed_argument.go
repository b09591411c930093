package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// OldArgument is an argument or a block that is written in a resource, and that some version of the provider refuses.
type OldArgument struct {
	*Entity
	facts.RemovedArgument
	Value value.Value
}

// OldArguments returns them for every resource, with instances or without: Terraform validates both.
// A module that is called twice counts once.
func (m *Model) OldArguments() []OldArgument {
	var found []OldArgument
	seen := map[*terraform.Module]bool{}
	for _, module := range m.Config.WrittenModules() {
		if seen[module.Code] {
			continue
		}
		seen[module.Code] = true
		for _, block := range module.Code.Resources {
			for _, removed := range facts.RemovedArguments() {
				if block.Type != "resource" || block.Labels[0] != removed.Type {
					continue
				}
				if o := module.Written(block)[0]; o.Args.Get(removed.Name).Written() {
					found = append(found, OldArgument{Code(o), removed, o.Args.Get(removed.Name)})
				}
			}
		}
	}
	return found
}

// Modernise returns the change that says the same in the newer provider's terms.
func (a OldArgument) Modernise() edit.Change {
	switch {
	case a.Object.Ignores(a.Name) && !a.Object.Ignores("all"):
		return edit.Change{} // Terraform would refuse the old name in ignore_changes.
	case a.Block:
		return a.removeBlocks()
	case a.Name == "resolve_conflicts":
		return SplitConflictSetting(a.Args, a.Object.Module)
	case a.Args.Get("domain").Written() || a.Value.Site().Literal() && a.Value.Truth() == value.No:
		return edit.Remove(a.Value)
	case a.Value.Site().Literal():
		return edit.All(edit.RenameKey(a.Value, "domain"), edit.Set(a.Value, `"vpc"`))
	}
	return edit.All(edit.RenameKey(a.Value, "domain"), edit.Wrap(a.Value.Site(), "", ` == true ? "vpc" : null`))
}

// removeBlocks goes by the code, so that a dynamic block goes whole.
func (a OldArgument) removeBlocks() edit.Change {
	var changes []edit.Change
	for _, block := range a.Object.Block.Body.Blocks {
		if block.Type == a.Name || block.Type == "dynamic" && slices.Contains(block.Labels, a.Name) {
			changes = append(changes, edit.Remove(a.Object.Scope().Body(block)))
		}
	}
	return edit.All(changes...)
}

// SharedWithOlder reports whether another folder uses a local module while it holds the AWS provider below a version.
func (m *Model) SharedWithOlder(module *eval.Module, version string) bool {
	tree := m.Config.Tree()
	return module.Call != nil && slices.ContainsFunc(tree.ModuleDirs(), func(dir string) bool {
		return dir != m.Config.Root.Code.Dir && usesFolder(tree, dir, module.Code.Dir, map[string]bool{}) && holdsBelow(tree, dir, version)
	})
}

func usesFolder(tree *terraform.Tree, dir, folder string, seen map[string]bool) bool {
	seen[dir] = true
	return slices.ContainsFunc(tree.LocalSources(dir), func(source string) bool {
		return source == folder || !seen[source] && usesFolder(tree, source, folder, seen)
	})
}

func holdsBelow(tree *terraform.Tree, dir, version string) bool {
	const aws = official + "aws"
	code := tree.Module(dir)
	return slices.ContainsFunc(tree.Lock(dir), func(l terraform.LockedProvider) bool { return l.Source == aws && l.Version.Below(version) }) ||
		code != nil && slices.ContainsFunc(code.Requirements.Providers, func(r terraform.ProviderRequirement) bool {
			return r.Source == aws && r.Constraint.Range.Below(version)
		})
}
