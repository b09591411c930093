package terraform

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

const (
	// maxOverrideWork bounds the number of overriding blocks times the size of the module, which each may copy.
	maxOverrideWork  = 64 << 20
	errManyOverrides = limitError("the module has too many blocks in override files")
)

func (t *Tree) applyOverrides(m *Module, blocks []*hclsyntax.Block, paths []string) []*hclsyntax.Block {
	overrides, size := t.readBlocks(m, paths), 0
	for _, file := range m.Files {
		size += len(file.Bytes)
	}
	if len(overrides)*size > maxOverrideWork {
		t.refuse(paths[0], errManyOverrides)
		m.Incomplete = true
		return blocks
	}
	for _, override := range overrides {
		blocks = applyOverride(blocks, override)
	}
	return blocks
}

// applyOverride merges one block of an override file into blocks. Parsed files are shared, so a changed block is a copy.
func applyOverride(blocks []*hclsyntax.Block, override *hclsyntax.Block) []*hclsyntax.Block {
	switch override.Type {
	case "locals", "terraform":
		// These may be spread over many blocks: take out what is overridden, wherever it is.
		for i, block := range blocks {
			if block.Type == override.Type {
				blocks[i] = without(block, override)
			}
		}
		return append(blocks, override)
	case "moved", "removed", "import":
		return blocks // Terraform refuses them in an override file.
	}
	id := Address(override)
	i := slices.IndexFunc(blocks, func(b *hclsyntax.Block) bool { return b.Type == override.Type && Address(b) == id })
	if i < 0 {
		return append(blocks, override)
	}
	blocks[i] = merged(blocks[i], override)
	return blocks
}

// merged returns block with the arguments and nested blocks of override in place of its own.
func merged(block, override *hclsyntax.Block) *hclsyntax.Block {
	result := without(block, override)
	maps.Copy(result.Body.Attributes, override.Body.Attributes)
	for _, nested := range override.Body.Blocks {
		i := slices.IndexFunc(result.Body.Blocks, func(b *hclsyntax.Block) bool { return b.Type == nested.Type })
		if i >= 0 && mergesByArgument(nested) {
			result.Body.Blocks[i] = merged(result.Body.Blocks[i], nested)
		} else {
			result.Body.Blocks = append(result.Body.Blocks, nested)
		}
	}
	return result
}

// without returns a copy of block that lacks whatever override sets.
func without(block, override *hclsyntax.Block) *hclsyntax.Block {
	replaced := map[string]bool{}
	for name := range override.Body.Attributes {
		replaced[name] = true
	}
	partly := map[string]*hclsyntax.Block{}
	for _, nested := range override.Body.Blocks {
		if mergesByArgument(nested) {
			partly[nested.Type] = nested
		} else {
			replaced[nestedName(nested)] = true
		}
	}

	body := *block.Body
	body.Attributes, body.Blocks = hclsyntax.Attributes{}, nil
	for name, attribute := range block.Body.Attributes {
		if !replaced[name] {
			body.Attributes[name] = attribute
		}
	}
	for _, nested := range block.Body.Blocks {
		if other := partly[nested.Type]; other != nil {
			nested = without(nested, other)
		}
		if !replaced[nestedName(nested)] {
			body.Blocks = append(body.Blocks, nested)
		}
	}
	result := *block
	result.Body = &body
	return &result
}

func mergesByArgument(nested *hclsyntax.Block) bool {
	return nested.Type == "lifecycle" || nested.Type == "required_providers"
}

// nestedName is the same for nested blocks that replace each other.
func nestedName(nested *hclsyntax.Block) string {
	switch {
	case nested.Type == "dynamic" && len(nested.Labels) > 0:
		return nested.Labels[0]
	case nested.Type == "cloud":
		return "backend"
	}
	return nested.Type
}
