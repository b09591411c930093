package roots

import (
	"path"
	"slices"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

func newEnvironment() Environment {
	return Environment{Inputs: eval.Inputs{Variables: map[string]value.Value{}}}
}

func (l *Layout) withAutoLoaded(dir string) Environment {
	env := newEnvironment()
	env.reads = []string{path.Join(dir, terraform.LockFile)}
	for _, name := range autoLoaded(l.tree, dir) {
		l.apply(&env, name)
	}
	return env
}

// apply lays a var file over what the environment has so far.
func (l *Layout) apply(env *Environment, name string) {
	env.reads = append(env.reads, name)
	file, ok := l.tree.Parsed(name)
	if ok {
		env.Files = append(env.Files, file)
	} else if !l.tree.Exists(name) {
		env.Unread = append(env.Unread, terraform.Skip{Path: name, Reason: "the var file is not in the repository"})
	}
	if !ok || file.Body == nil {
		env.open()
		return
	}
	scope := eval.NewScope(l.ctx, l.tree, path.Dir(name), nil, nil)
	for _, argument := range terraform.Arguments(file.Body) {
		env.Inputs.Variables[argument.Name] = scope.Attribute(argument)
	}
	env.Unread = append(env.Unread, scope.Limits()...)
}

// doubt makes unknown whatever a var file sets, because the environment may or may not be run with it.
func (l *Layout) doubt(env *Environment, name string) {
	env.reads = append(env.reads, name)
	keys, readable := l.keysOf(name)
	if !readable {
		env.open()
	}
	for _, key := range keys {
		env.Inputs.Variables[key] = value.Computed("var." + key)
	}
}

// companions returns, for each named var file, those that seem to be passed together with it, as in
// envs/prod/eks.tfvars and envs/prod/vpc.tfvars: folders repeat the same few names, which set different variables.
func (l *Layout) companions(named []string) map[string][]string {
	const maxCompanions = 20
	uses, byDir := map[string]int{}, map[string][]string{}
	for _, name := range named {
		uses[path.Base(name)]++
		byDir[path.Dir(name)] = append(byDir[path.Dir(name)], name)
	}
	companions := map[string][]string{}
	for _, names := range byDir {
		if len(names) > maxCompanions || !slices.ContainsFunc(names, func(name string) bool { return uses[path.Base(name)] > 1 }) {
			continue
		}
		for _, name := range names {
			companions[name] = slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == name || l.overlap(name, other) })
		}
	}
	return companions
}

// overlap reports whether two var files set one same variable.
func (l *Layout) overlap(a, b string) bool {
	keys, _ := l.keysOf(a)
	file, ok := l.tree.Parsed(b)
	return ok && file.Body != nil && slices.ContainsFunc(keys, func(key string) bool { return file.Body.Attributes[key] != nil })
}

// open lays inputs that cannot be read over what the environment has so far.
func (e *Environment) open() {
	clear(e.Inputs.Variables)
	e.Inputs.Open = true
}
