// Package terragrunt reads a Terragrunt unit: which code it runs, and with which inputs.
package terragrunt

import (
	"context"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// File is the name of a unit's configuration.
const File = "terragrunt.hcl"

// Unit is one terragrunt.hcl, with what it includes merged in.
type Unit struct {
	Path string
	// Source has no Text when the unit names none. Text that is partly unknown has "*" in those places.
	Source terraform.Source
	// Block is the terraform block that names the source.
	Block *hclsyntax.Block

	Inputs map[string]value.Value
	// InputsSite is where a further input would be written.
	InputsSite *value.Site
	// Open is true when inputs that cannot be read may set any other variable.
	Open bool
	// VarFiles holds the files that extra_arguments passes to Terraform.
	VarFiles []string
	// Overridden is true when extra_arguments may set variables in a way that cannot be read.
	Overridden bool
	// Generates is true when Terragrunt may write configuration, such as providers, beside the module's own.
	Generates bool
	// VersionFiles holds the names of the generated files that may constrain versions.
	VersionFiles []string

	Includes []string
	// Files holds the Terragrunt and var files that were read, and Reads every path that was read or looked for.
	Files  []*terraform.File
	Reads  []string
	Unread []terraform.Skip

	keys map[string]value.Value
}

// Key returns the name of an input, with the place at which it is written.
func (u *Unit) Key(name string) value.Value {
	if key, ok := u.keys[name]; ok {
		return key
	}
	return value.NewString(name)
}

// reader is the state of reading one unit.
type reader struct {
	tree  *terraform.Tree
	unit  *Unit
	scope eval.Scope
	// read holds the result of read_terragrunt_config for each file.
	read map[string]value.Value
	// visited counts the values that portable has looked at.
	visited int
}

// Read evaluates the unit in the file name. What depends on other units or on the machine is unknown.
func Read(ctx context.Context, tree *terraform.Tree, name string) *Unit {
	u := &Unit{Path: name, Inputs: map[string]value.Value{}, keys: map[string]value.Value{}}
	r := &reader{tree: tree, unit: u, scope: eval.NewScope(ctx, tree, ".", nil, nil), read: map[string]value.Value{}}
	own := r.load(name, name)
	for _, c := range own.chain() {
		if c != own {
			u.Includes = append(u.Includes, c.path)
		}
		r.add(c)
	}
	if !own.readable() && u.Source.Text == "" {
		u.Source = r.sourceInBrokenFile(own)
	}
	r.setInputs(own.inputs())
	u.Unread = append(u.Unread, r.scope.Limits()...)
	slices.Sort(u.Reads)
	u.Reads = slices.Compact(u.Reads)
	return u
}

// add takes all but the inputs from one file. Of two that name a source, the later wins.
func (r *reader) add(c *config) {
	u := r.unit
	if !c.readable() || len(c.blocks("generate")) > 0 || c.body.Attributes["generate"] != nil {
		u.Generates = true
	}
	for _, block := range c.blocks("generate") {
		file := c.scope.Body(block)
		if name, known := file.Get("path").Text(); known && file.Get("contents").Contains("required_") != value.No {
			u.VersionFiles = append(u.VersionFiles, name)
		}
	}
	for _, block := range c.blocks("terraform") {
		if source := block.Body.Attributes["source"]; source != nil {
			u.Source, u.Block = r.source(c.scope, source.Expr), block
		}
		for _, extra := range block.Body.Blocks {
			if extra.Type == "extra_arguments" {
				r.addArguments(c.scope.Body(extra))
			}
		}
	}
}

func (r *reader) setInputs(in inputs) {
	u := r.unit
	u.Open, u.InputsSite = in.open, in.site
	if u.InputsSite == nil && u.Block != nil {
		u.InputsSite = r.scope.Eval(u.Block.Body.Attributes["source"].Expr).Site().Derived()
	}
	for name, entry := range in.entries {
		if !entry.Value.Unset() { // Terragrunt passes no null.
			u.Inputs[name], u.keys[name] = entry.Value, entry.Key
		}
	}
}

func (u *Unit) dir() string { return path.Dir(u.Path) }
