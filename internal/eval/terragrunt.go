package eval

import (
	"context"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval/funcs"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Remote is a registry module that Terragrunt runs as the root. It is presented as a root with that one call.
type Remote struct {
	Call *terraform.Call
	Args value.Value
}

func loadRemote(ctx context.Context, tree *terraform.Tree, dir string, inputs Inputs) *Config {
	call := inputs.Remote.Call
	c := LoadModule(ctx, tree, &terraform.Module{Dir: dir, Calls: []*terraform.Call{call}}, inputs)
	c.Root.Instances(call.Block)[0].Args = inputs.Remote.Args
	return c
}

// Sibling returns a stand-alone scope with other names and functions, which shares the budgets of s.
func (s Scope) Sibling(names func(string) (value.Value, bool), functions map[string]Function) Scope {
	return Scope{run: s.run, setting: &setting{home: s.home, names: names, functions: functions}}
}

// Lazy returns a map of arguments that may refer to each other. Each is evaluated when it is first asked for.
func (s Scope) Lazy(arguments hclsyntax.Attributes) value.Value {
	return s.lazyBody(&hclsyntax.Block{Body: &hclsyntax.Body{Attributes: arguments}}).At(nil)
}

// Builtin calls Terraform's own function, for a Function that stands in front of it.
func (s Scope) Builtin(name string, args []value.Value) value.Value {
	return funcs.Call(files{s}, name, args)
}
