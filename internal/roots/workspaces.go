package roots

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// withWorkspaces adds an environment for each workspace. A var file of the same name is that workspace's.
func (l *Layout) withWorkspaces(dir string, environments []Environment) []Environment {
	if !l.folders[dir].readsWorkspace() {
		return environments
	}
	defaults := l.defaults(dir)
	workspaces := workspacesOf(eval.Load(l.ctx, l.tree, dir, defaults.Inputs))
	taken := map[string]bool{}
	for i, env := range environments {
		if workspaces[env.Name] {
			environments[i].Inputs.Workspace, taken[env.Name] = env.Name, true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(workspaces)) {
		if !taken[name] {
			env := defaults
			env.Name, env.Inputs.Workspace = name, name
			environments = append(environments, env)
		}
	}
	return environments
}

// workspacesOf returns the keys of the maps that the workspace's name indexes, directly or through locals and variables.
func workspacesOf(config *eval.Config) map[string]bool {
	workspace := config.Root.Scope().Eval(&hclsyntax.ScopeTraversalExpr{
		Traversal: hcl.Traversal{hcl.TraverseRoot{Name: "terraform"}, hcl.TraverseAttr{Name: "workspace"}},
	})
	names := map[string]bool{}
	lookups := map[string][]lookup{}
	for _, module := range config.Modules() {
		if _, seen := lookups[module.Code.Dir]; !seen {
			lookups[module.Code.Dir] = lookupsIn(module)
		}
		scope := module.Scope()
		for _, l := range lookups[module.Code.Dir] {
			if !value.Same(scope.Eval(l.key), workspace) {
				continue
			}
			if collection := scope.Eval(l.collection); collection.Kind() == value.Map && !collection.Sensitive() {
				for _, entry := range collection.Entries() {
					if name, _ := entry.Key.Text(); name != "" {
						names[name] = true
					}
				}
			}
		}
	}
	return names
}

// lookup is collection[key] or lookup(collection, key).
type lookup struct{ collection, key hclsyntax.Expression }

func lookupsIn(module *eval.Module) []lookup {
	var lookups []lookup
	for _, file := range module.Code.Files {
		if file.Body == nil {
			continue
		}
		_ = hclsyntax.VisitAll(file.Body, func(node hclsyntax.Node) hcl.Diagnostics {
			if index, ok := node.(*hclsyntax.IndexExpr); ok {
				lookups = append(lookups, lookup{index.Collection, index.Key})
			} else if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && call.Name == "lookup" && len(call.Args) > 1 {
				lookups = append(lookups, lookup{call.Args[0], call.Args[1]})
			}
			return nil
		})
	}
	return lookups
}
