package roots

import (
	"maps"
	"slices"

	"github.com/ekscheck/ekscheck/internal/terraform"
)

// earlier returns what a root of the head was in the base, or nil for a new root. Where nothing in the base surely has
// the same state, code that is much the same still shows which faults the change did not bring.
func earlier(base, head *Layout, pairs map[string]string, after Root) *Root {
	dir, paired := pairs[after.Dir]
	if !paired {
		if dir = lookalike(base, head, pairs, after.Dir); dir == "" {
			return nil
		}
	}
	root := alignEnvironments(base, head, base.Root(dir), after)
	lostItsVarFiles := len(root.Environments) == 0 && len(after.Environments) == 1 && after.Environments[0].Name == ""
	if lostItsVarFiles {
		root.Environments = []Environment{base.defaults(dir)}
	}
	for i := range root.Environments {
		root.Environments[i].StandIn = !paired || lostItsVarFiles
	}
	return &root
}

// lookalike returns a removed root that declares nearly the same blocks as the one in dir, or "".
func lookalike(base, head *Layout, pairs map[string]string, dir string) string {
	const leastBlocks, leastShare = 3, 0.8
	taken := slices.Collect(maps.Values(pairs))
	best, bestShare := "", leastShare
	for _, removed := range base.dirs {
		if head.IsRoot(removed) || slices.Contains(taken, removed) {
			continue
		}
		was, is := blockNames(base.tree.Module(removed)), blockNames(head.tree.Module(dir))
		shared := 0
		for name := range is {
			if was[name] {
				shared++
			}
		}
		if share := float64(shared) / float64(max(len(was), len(is), 1)); shared >= leastBlocks && share >= bestShare {
			best, bestShare = removed, share
		}
	}
	return best
}

func blockNames(module *terraform.Module) map[string]bool {
	names := map[string]bool{}
	if module == nil {
		return names
	}
	for _, block := range module.Resources {
		names[terraform.Address(block)] = true
	}
	for _, call := range module.Calls {
		names[terraform.Address(call.Block)] = true
	}
	return names
}
