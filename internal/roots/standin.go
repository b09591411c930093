package roots

import (
	"maps"
	"slices"
	"sync"

	"github.com/ekscheck/ekscheck/internal/terraform"
)

// Likeness says how much an environment of the base tells about the head's.
type Likeness uint8

const (
	// Same is the very deployment.
	Same Likeness = iota
	// Similar shows which faults are old, but not what is deployed.
	Similar
	// SameCode stands in for an environment that is added. It shows only which faults of the code itself are old.
	SameCode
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
	before := base.Root(dir)
	wasBare := before.bare()
	root := alignEnvironments(base, head, before, after)
	aligned := map[string]bool{}
	for i, env := range root.Environments {
		aligned[env.Name] = true
		if !paired {
			root.Environments[i].Likeness = Similar
		}
	}
	defaults := sync.OnceValue(func() Environment { return base.defaults(dir) })
	for _, env := range after.Environments {
		if aligned[env.Name] {
			continue
		}
		standIn := defaults()
		standIn.Name, standIn.Likeness = env.Name, SameCode
		// A root that loses all its inputs, or gains its first, is most likely run as it was. A unit elsewhere may
		// instead be the first use of a module, unless that had a state of its own.
		firstUse := env.Inputs.Unit != "" && env.Inputs.Unit != after.Dir && !base.tree.HasBackend(dir)
		if after.bare() || wasBare && !firstUse {
			standIn.Likeness = Similar
		}
		root.Environments = append(root.Environments, standIn)
	}
	return &root
}

// bare reports whether the root has no named environment.
func (r Root) bare() bool { return len(r.Environments) == 1 && r.Environments[0].Name == "" }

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
