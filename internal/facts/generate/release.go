package main

import (
	"fmt"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// A release is every folder of a module at one tag.
type release struct {
	tag
	folders map[string]*folder
}

// A folder is the root or a submodule.
type folder struct {
	dir      string
	blocks   hclsyntax.Blocks
	inputs   map[string]input
	outputs  []string
	locals   map[string]hclsyntax.Expression
	requires requirements
	keys     map[string]*key // by "INPUT.KEY"
}

// A registry holds the releases read so far, by package. A package that is in
// sources.yaml but was not given has none.
type registry map[string][]release

func readReleases(s source, gitDir string, known registry) ([]release, error) {
	repo := repository{dir: gitDir, parsed: map[string]*hclsyntax.Body{}}
	tags, err := repo.tags(s.From)
	if err != nil {
		return nil, err
	}
	releases := make([]release, len(tags))
	for i, t := range tags {
		releases[i] = release{tag: t, folders: map[string]*folder{}}
		if err := releases[i].read(repo, s, known); err != nil {
			return nil, fmt.Errorf("%s: %w", t.name, err)
		}
	}
	return releases, nil
}

func (r release) read(repo repository, s source, known registry) error {
	blocks, err := repo.blocks(r.tag)
	if err != nil {
		return err
	}
	for dir := range blocks {
		if r.folders[dir], err = readFolder(dir, blocks[dir]); err != nil {
			return err
		}
	}
	for _, f := range r.folders {
		if err := r.resolveRequirements(f, known); err != nil {
			return err
		}
	}
	if root, ok := r.folders["."]; ok {
		r.readKeys(root, s.Keyed)
	}
	return nil
}

func readFolder(dir string, blocks hclsyntax.Blocks) (*folder, error) {
	f := &folder{
		dir: dir, blocks: blocks,
		inputs: map[string]input{}, locals: map[string]hclsyntax.Expression{}, keys: map[string]*key{},
	}
	for _, block := range blocks {
		switch block.Type {
		case "variable":
			in, err := readInput(block.Body)
			if err != nil {
				return nil, err
			}
			f.inputs[block.Labels[0]] = in
		case "output":
			f.outputs = append(f.outputs, block.Labels[0])
		case "locals":
			for name, attr := range block.Body.Attributes {
				f.locals[name] = attr.Expr
			}
		}
	}
	return f, nil
}
