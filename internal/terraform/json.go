package terraform

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// JSON does not tell a nested block from an object. These are the blocks of the language itself, by the type of the
// block around them, with their numbers of labels. A provider's own blocks stay attributes.
var nestedLabelCounts = map[string]map[string]int{
	"":            labelCounts,
	"resource":    {"lifecycle": 0, "provisioner": 1, "connection": 0},
	"data":        {"lifecycle": 0},
	"removed":     {"lifecycle": 0, "provisioner": 1},
	"provisioner": {"connection": 0},
	"lifecycle":   {"precondition": 0, "postcondition": 0},
	"variable":    {"validation": 0},
	"output":      {"precondition": 0},
	"terraform":   {"backend": 1, "cloud": 0, "required_providers": 0},
	"cloud":       {"workspaces": 0},
	"backend":     {"workspaces": 0},
	"dynamic":     {"content": 0},
}

// argumentModes holds the arguments whose strings are not templates, by the type of their block.
var argumentModes = map[string]map[string]stringMode{
	"resource":  {"depends_on": asExpression, "provider": asExpression},
	"data":      {"depends_on": asExpression, "provider": asExpression},
	"module":    {"depends_on": asExpression, "providers": asExpression},
	"output":    {"depends_on": asExpression, "description": asText},
	"variable":  {"type": asExpression, "default": asText, "description": asText},
	"lifecycle": {"ignore_changes": asExpression, "replace_triggered_by": asExpression},
	"dynamic":   {"iterator": asExpression},
	"moved":     {"from": asExpression, "to": asExpression},
	"removed":   {"from": asExpression},
	"import":    {"to": asExpression, "provider": asExpression},
}

// valueHolders are the blocks in which any name, "dynamic" too, is an argument.
var valueHolders = []string{"locals", "module", "variable", "output", "required_providers", varFile}

// varFile stands in for a block type at the top of a file of variable values.
const varFile = "tfvars"

// converter makes the native syntax tree from JSON. It keeps the first error, and goes on with placeholders.
type converter struct {
	src          []byte
	templateWork int
	err          error
}

func parseJSON(name string, src []byte) (*hclsyntax.Body, error) {
	root, err := readJSON(name, src)
	if err != nil {
		return nil, err
	}
	c, blockType := converter{src: src}, varFile
	if IsConfig(name) {
		blockType = ""
	}
	body := c.body(blockType, root)
	if c.err != nil {
		return nil, c.err
	}
	return body, nil
}

func (c *converter) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *converter) expectObject(node *jsonNode) {
	if !node.isObject() {
		c.fail(&SyntaxError{node.at, "Incorrect JSON value type: Terraform expects an object here"})
	}
}

func (c *converter) body(blockType string, node *jsonNode) *hclsyntax.Body {
	body := &hclsyntax.Body{
		Attributes: hclsyntax.Attributes{},
		SrcRange:   node.at,
		EndRange:   hcl.Range{Filename: node.at.Filename, Start: node.at.End, End: node.at.End},
	}
	for _, object := range node.objects() {
		c.expectObject(object)
		for i, key := range object.keys {
			name, value := key.text(), object.items[i]
			if labels, isBlock := blockLabels(blockType, name, value); isBlock {
				body.Blocks = append(body.Blocks, c.blocks(key, nil, labels, value)...)
			} else if name != "//" && blockType != "" {
				body.Attributes[name] = c.attribute(blockType, key, value)
			}
		}
	}
	return body
}

func blockLabels(parentType, name string, value *jsonNode) (labels int, isBlock bool) {
	if labels, ok := nestedLabelCounts[parentType][name]; ok {
		return labels, true
	}
	if parentType == "" || slices.Contains(valueHolders, parentType) {
		return 0, false
	}
	if name == "dynamic" {
		return 1, holdsDynamicBlocks(value)
	}
	return 0, hasDynamicBlock(value)
}

// hasDynamicBlock reports whether a value has a dynamic block at any depth, which proves that it is a block itself.
func hasDynamicBlock(node *jsonNode) bool {
	for i, item := range node.items {
		if node.isObject() && node.keys[i].text() == "dynamic" && holdsDynamicBlocks(item) || hasDynamicBlock(item) {
			return true
		}
	}
	return false
}

func holdsDynamicBlocks(node *jsonNode) bool {
	return slices.ContainsFunc(node.keys, func(key *jsonNode) bool { return key.text() == "for_each" }) ||
		slices.ContainsFunc(node.items, holdsDynamicBlocks)
}

// blocks descends through one level of objects for each label that is still missing.
func (c *converter) blocks(blockType *jsonNode, labels []*jsonNode, missing int, node *jsonNode) []*hclsyntax.Block {
	var blocks []*hclsyntax.Block
	for _, object := range node.objects() {
		if missing == 0 {
			blocks = append(blocks, c.block(blockType, labels, object))
			continue
		}
		c.expectObject(object)
		for i, label := range object.keys {
			if label.text() != "//" {
				blocks = append(blocks, c.blocks(blockType, append(slices.Clip(labels), label), missing-1, object.items[i])...)
			}
		}
	}
	return blocks
}

func (c *converter) block(blockType *jsonNode, labels []*jsonNode, object *jsonNode) *hclsyntax.Block {
	block := &hclsyntax.Block{
		Type:            blockType.text(),
		TypeRange:       blockType.at,
		Body:            c.body(blockType.text(), object),
		OpenBraceRange:  firstByte(object.at),
		CloseBraceRange: lastByte(object.at),
	}
	for _, label := range labels {
		block.Labels = append(block.Labels, label.text())
		block.LabelRanges = append(block.LabelRanges, label.at)
		// Many blocks share the key of their type. A block begins at its own last label.
		block.TypeRange = label.at
	}
	return block
}

func (c *converter) attribute(blockType string, key, value *jsonNode) *hclsyntax.Attribute {
	mode := argumentModes[blockType][key.text()]
	if blockType == varFile || blockType == "backend" {
		mode = asText
	}
	return &hclsyntax.Attribute{
		Name:        key.text(),
		Expr:        c.expression(value, mode),
		SrcRange:    hcl.RangeBetween(key.at, value.at),
		NameRange:   key.at,
		EqualsRange: lastByte(key.at),
	}
}

func firstByte(r hcl.Range) hcl.Range {
	r.End = hcl.Pos{Line: r.Start.Line, Column: r.Start.Column + 1, Byte: r.Start.Byte + 1}
	return r
}

func lastByte(r hcl.Range) hcl.Range {
	r.Start = hcl.Pos{Line: r.End.Line, Column: r.End.Column - 1, Byte: r.End.Byte - 1}
	return r
}
