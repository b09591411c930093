package roots

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/terragrunt"
	"github.com/ekscheck/ekscheck/internal/value"
)

// unit is what a layout keeps of a Terragrunt unit.
type unit struct {
	path  string
	reads []string
}

func (l *Layout) findUnits() {
	l.units, l.elsewhere = map[string][]unit{}, map[string][]unit{}
	var found []*terragrunt.Unit
	included := map[string]bool{}
	for _, name := range l.tree.Paths() {
		if path.Base(name) != terragrunt.File {
			continue
		}
		u := terragrunt.Read(l.ctx, l.tree, name)
		found = append(found, u)
		for _, parent := range u.Includes {
			included[parent] = true
		}
	}
	for _, u := range found {
		if included[u.Path] {
			continue
		}
		kept := unit{u.Path, slices.Concat(u.Reads, l.unitInputPaths(path.Dir(u.Path)))}
		if dir := l.runDir(u); dir != "" {
			l.units[dir] = append(l.units[dir], kept)
		} else if dir := l.moduleAtEnd(u.Source.Text); dir != "" {
			l.elsewhere[dir] = append(l.elsewhere[dir], kept)
		}
	}
}

// runDir returns the root of which the unit is an environment, or "" when there is no code that we could check.
func (l *Layout) runDir(u *terragrunt.Unit) string {
	own := path.Dir(u.Path)
	source, _ := l.tree.Resolve(u.Source.Dir)
	switch {
	case u.Source.Dir != "" && l.modules[source]:
		return source
	case u.Source.Package != "" || u.Source.Text == "" && l.modules[own]:
		return own
	case slices.ContainsFunc(u.Files, func(file *terraform.File) bool { return file.Error != nil }):
		return own // So that the error is reported.
	}
	return ""
}

// moduleAtEnd returns the module whose path ends an address. A unit often names a release of its own repository.
func (l *Layout) moduleAtEnd(address string) string {
	address, _, _ = strings.Cut(address, "?")
	for rest := path.Clean(address); strings.Contains(rest, "/"); {
		_, rest, _ = strings.Cut(rest, "/")
		if l.modules[rest] {
			return rest
		}
	}
	return ""
}

// unitInputPaths returns the files beside a unit that Terragrunt copies over the module before it runs.
func (l *Layout) unitInputPaths(dir string) []string {
	return append(l.ownInputPaths(dir), slices.DeleteFunc(slices.Clone(l.tree.Files(dir)), func(name string) bool { return !terraform.IsConfig(name) })...)
}

func (l *Layout) readByUnits() map[string]bool {
	read := map[string]bool{}
	for _, byDir := range []map[string][]unit{l.units, l.elsewhere} {
		for _, units := range byDir {
			for _, u := range units {
				for _, name := range u.reads {
					read[name] = true
				}
			}
		}
	}
	return read
}

func (l *Layout) unitEnvironment(root, name string) Environment {
	u, dir := terragrunt.Read(l.ctx, l.tree, name), path.Dir(name)
	env := newEnvironment()
	env.Path, env.Files, env.Unread = name, u.Files, u.Unread
	env.reads = slices.Concat(u.Reads, l.unitInputPaths(dir), l.ownInputPaths(root))
	env.Inputs.Variables, env.Inputs.Open, env.Inputs.Unit, env.Inputs.Generated = u.Inputs, u.Open, dir, u.Generates
	env.Inputs.Repinned = slices.ContainsFunc(u.VersionFiles, func(name string) bool {
		return terraform.IsOverride(name) || l.tree.Exists(path.Join(root, name))
	})

	// Inputs arrive as environment variables, so that every var file wins over them.
	varFiles := autoLoaded(l.tree, root)
	if dir != root {
		env.Name = dir
		varFiles = append(varFiles, autoLoaded(l.tree, dir)...)
	}
	for _, varFile := range append(varFiles, u.VarFiles...) {
		l.apply(&env, varFile)
	}
	if u.Overridden {
		env.open()
	}
	if l.modules[dir] && u.Source.Text != "" && u.Source.Dir != dir {
		env.Inputs.Generated = true
	}
	if dir == root && u.Source.Package != "" {
		env.Inputs.Remote = remoteRoot(u, env.Inputs)
	}
	return env
}

// remoteRoot presents a unit that runs a registry module as a root that calls it.
func remoteRoot(u *terragrunt.Unit, inputs eval.Inputs) *eval.Remote {
	block, body := *u.Block, *u.Block.Body
	body.Attributes, body.Blocks = hclsyntax.Attributes{"source": u.Block.Body.Attributes["source"]}, nil
	block.Type, block.Labels, block.Body = "module", []string{"this"}, &body

	args := value.Fresh("inputs that cannot be read")
	if !inputs.Open {
		var entries []value.Entry
		for name, v := range inputs.Variables {
			entries = append(entries, value.Entry{Key: u.Key(name), Value: v})
		}
		args = value.NewMap(entries...)
	}
	return &eval.Remote{Call: &terraform.Call{Name: "this", Block: &block, Source: u.Source}, Args: args.At(u.InputsSite)}
}
