// Package terraform reads one commit of a repository: its files, parsed under guard, and the modules that they form.
// It evaluates nothing.
package terraform

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Module is one folder of configuration, with override files merged in. JSON files have the same syntax tree as
// native ones. Every range in it names its file by the path in the repository, symbolic links resolved.
type Module struct {
	Dir string
	// Files holds those that did not parse too. Override files come last.
	Files []*File
	// Incomplete is true when a file could not be parsed or read, so that the module may declare more.
	Incomplete bool
	// Refused holds the blocks that are left out because Terraform would refuse them.
	Refused []Skip

	Variables map[string]*hclsyntax.Block
	Locals    map[string]*hclsyntax.Attribute
	Outputs   map[string]*hclsyntax.Block
	// Resources holds the resource and data blocks, in the order of the files. Each has two labels.
	Resources []*hclsyntax.Block
	Calls     []*Call
	// Providers holds the provider blocks. Each has one label.
	Providers []*hclsyntax.Block
	// Settings holds the terraform blocks.
	Settings                []*hclsyntax.Block
	Moved, Removed, Imports []*hclsyntax.Block

	Requirements Requirements
}

// Call is a module block.
type Call struct {
	Name   string
	Block  *hclsyntax.Block
	Source Source
}

// labelCounts holds the top-level blocks that a Module keeps, with the number of labels that Terraform demands.
var labelCounts = map[string]int{
	"resource": 2, "data": 2,
	"variable": 1, "output": 1, "module": 1, "provider": 1,
	"locals": 0, "terraform": 0, "moved": 0, "removed": 0, "import": 0,
}

// Module returns the module in dir, or nil if the folder has no configuration.
func (t *Tree) Module(dir string) *Module {
	dir, ok := t.Resolve(dir)
	if !ok {
		return nil
	}
	return t.modules.get(dir, func() *Module {
		if t.parent != nil && !t.overlays(dir) {
			return t.parent.Module(dir)
		}
		return t.loadModule(dir)
	})
}

func (t *Tree) loadModule(dir string) *Module {
	primary, overrides := t.configFiles(dir)
	if len(primary)+len(overrides) == 0 {
		return nil
	}
	m := &Module{
		Dir:       dir,
		Variables: map[string]*hclsyntax.Block{},
		Locals:    map[string]*hclsyntax.Attribute{},
		Outputs:   map[string]*hclsyntax.Block{},
	}
	blocks := m.withoutDuplicates(t.readBlocks(m, primary))
	if len(overrides) > 0 {
		blocks = t.applyOverrides(m, blocks, overrides)
	}
	for _, block := range blocks {
		m.add(block)
	}
	for _, call := range m.Calls {
		call.Source = t.sourceOf(dir, call.Block)
	}
	m.Requirements = m.readRequirements()
	return m
}

// readBlocks adds the files to m, and returns their well-formed blocks.
func (t *Tree) readBlocks(m *Module, paths []string) []*hclsyntax.Block {
	var blocks []*hclsyntax.Block
	for _, name := range paths {
		file, ok := t.Parsed(name)
		if ok {
			m.Files = append(m.Files, file)
		}
		if !ok || file.Body == nil {
			m.Incomplete = true
			continue
		}
		for _, block := range file.Body.Blocks {
			switch labels, kept := labelCounts[block.Type]; {
			case kept && labels == len(block.Labels):
				blocks = append(blocks, block)
			case kept:
				m.refuse(block, "has the wrong number of labels")
			}
		}
	}
	return blocks
}

// withoutDuplicates keeps the first of the blocks that Terraform would refuse as declared twice.
func (m *Module) withoutDuplicates(blocks []*hclsyntax.Block) []*hclsyntax.Block {
	seen := make(map[string]bool, len(blocks))
	kept := blocks[:0]
	for _, block := range blocks {
		if len(block.Labels) > 0 && block.Type != "provider" {
			id := Address(block)
			if seen[id] {
				m.refuse(block, "is declared twice")
				continue
			}
			seen[id] = true
		}
		kept = append(kept, block)
	}
	return kept
}

func (m *Module) refuse(block *hclsyntax.Block, cause string) {
	reason := fmt.Sprintf("%s at line %d %s, which Terraform refuses", Address(block), block.TypeRange.Start.Line, cause)
	m.Incomplete, m.Refused = true, append(m.Refused, Skip{block.TypeRange.Filename, reason})
}

// Address returns the name of a top-level block, such as aws_vpc.main, module.vpc or provider.aws.alias. It is the same
// for two blocks that declare the same thing.
func Address(block *hclsyntax.Block) string {
	if block.Type == "resource" && len(block.Labels) == 2 {
		return block.Labels[0] + "." + block.Labels[1]
	}
	address := block.Type
	for _, label := range block.Labels {
		address += "." + label
	}
	if block.Type != "provider" {
		return address
	}
	alias, _ := StringArgument(block.Body, "alias")
	return strings.TrimSuffix(address+"."+alias, ".")
}

// BlockID names a block of the module by its folder and its address there.
func (m *Module) BlockID(block *hclsyntax.Block) string { return m.Dir + ":" + Address(block) }

func (m *Module) add(block *hclsyntax.Block) {
	switch block.Type {
	case "resource", "data":
		m.Resources = append(m.Resources, block)
	case "variable":
		m.Variables[block.Labels[0]] = block
	case "output":
		m.Outputs[block.Labels[0]] = block
	case "module":
		m.Calls = append(m.Calls, &Call{Name: block.Labels[0], Block: block})
	case "provider":
		m.Providers = append(m.Providers, block)
	case "locals":
		for name, local := range block.Body.Attributes {
			if m.Locals[name] == nil {
				m.Locals[name] = local
			}
		}
	case "terraform":
		m.Settings = append(m.Settings, block)
	case "moved":
		m.Moved = append(m.Moved, block)
	case "removed":
		m.Removed = append(m.Removed, block)
	case "import":
		m.Imports = append(m.Imports, block)
	}
}
