package terragrunt

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// config is one Terragrunt file.
type config struct {
	*reader
	path string
	// current is the file that Terragrunt was asked for: path itself, or the file that includes it.
	current string
	// body is empty, and file nil or without a body, when the file cannot be read.
	file     *terraform.File
	body     *hclsyntax.Body
	scope    eval.Scope
	locals   value.Value
	includes []include
	// merged is nil until the inputs are first asked for.
	merged *inputs
}

type include struct {
	*config
	name, strategy string
}

// load prepares a file, and those that it includes. Terragrunt allows one level of includes.
func (r *reader) load(name, current string) *config {
	c := &config{reader: r, path: name, current: current, body: &hclsyntax.Body{}}
	if c.file = r.parsed(name); c.readable() {
		c.body = c.file.Body
	}
	c.scope = r.scope.Sibling(c.lookUp, c.functions())
	locals := hclsyntax.Attributes{}
	for _, block := range c.blocks("locals") {
		maps.Copy(locals, block.Body.Attributes)
	}
	c.locals = c.scope.Lazy(locals)
	if name != current {
		return c
	}
	for _, block := range c.blocks("include") {
		settings := c.scope.Body(block)
		target, _ := locate(path.Dir(name), settings.Get("path"))
		if target == name {
			continue
		}
		strategy, _ := settings.Get("merge_strategy").Text()
		c.includes = append(c.includes, include{r.load(target, current), strings.Join(block.Labels, "."), strategy})
	}
	return c
}

func (r *reader) parsed(name string) *terraform.File {
	if name == "" {
		return nil
	}
	r.unit.Reads = append(r.unit.Reads, name)
	file, ok := r.tree.Parsed(name)
	if ok && !slices.Contains(r.unit.Files, file) {
		r.unit.Files = append(r.unit.Files, file)
	}
	return file
}

func (c *config) readable() bool { return c.file != nil && c.file.Body != nil }

func (c *config) blocks(blockType string) []*hclsyntax.Block {
	return slices.DeleteFunc(slices.Clone(c.body.Blocks), func(b *hclsyntax.Block) bool { return b.Type != blockType })
}

// chain returns the files that are merged, from the one that yields to the one that wins.
func (c *config) chain() []*config {
	var chain []*config
	for _, parent := range c.includes {
		if parent.strategy != "no_merge" {
			chain = append(chain, parent.config)
		}
	}
	return append(chain, c)
}

// lookUp gives the names of a file their values. Any other, such as dependency, is unknown.
func (c *config) lookUp(name string) (value.Value, bool) {
	switch {
	case name == "local":
		return c.locals, true
	case name != "include" || len(c.includes) == 0:
		return value.Value{}, false
	case c.includes[0].name == "":
		return c.includes[0].exposed(), true
	}
	parents := map[string]*config{}
	for _, parent := range c.includes {
		parents[parent.name] = parent.config
	}
	names := value.NewStrings(slices.Sorted(maps.Keys(parents))...).Elements()
	return value.NewLazyMap(names, func(name string) value.Value { return parents[name].exposed() }), true
}

// otherSettings are the parts of a file that another may read, and that we leave unknown.
var otherSettings = []string{"terraform", "remote_state", "generate", "dependency", "dependencies", "feature"}

// exposed returns the file as another sees it, through include or read_terragrunt_config.
func (c *config) exposed() value.Value {
	if !c.readable() {
		return value.Fresh("a Terragrunt file that cannot be read")
	}
	names := slices.Concat([]string{"locals", "inputs"}, otherSettings, slices.Collect(maps.Keys(c.body.Attributes)))
	slices.Sort(names)
	return value.NewLazyMap(value.NewStrings(slices.Compact(names)...).Elements(), func(name string) value.Value {
		switch name {
		case "locals":
			return value.NewMap(c.locals.Entries()...)
		case "inputs":
			return c.inputs().value()
		}
		return value.Fresh("a Terragrunt setting")
	})
}
