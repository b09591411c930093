package main

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/versions"
)

// requirements holds a range for each provider type, and for terraformItself.
type requirements map[string]versions.Range

const terraformItself = ""

// resolveRequirements intersects what a folder declares with what the modules it calls do.
func (r release) resolveRequirements(f *folder, known registry) error {
	if f.requires != nil {
		return nil
	}
	f.requires = requirements{}
	for _, block := range f.blocks {
		var err error
		switch block.Type {
		case "terraform":
			err = f.requires.declare(block.Body)
		case "module":
			err = r.inherit(f, block.Body, known)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", block.DefRange(), err)
		}
	}
	return nil
}

func (r release) inherit(f *folder, call *hclsyntax.Body, known registry) error {
	child := r.localChild(f, call)
	var err error
	if child != nil {
		err = r.resolveRequirements(child, known)
	} else {
		child, err = known.child(call)
	}
	if err != nil || child == nil {
		return err
	}
	for name, required := range child.requires {
		f.requires[name] = f.requires[name].Intersect(required)
	}
	return nil
}

// localChild is the folder of this release that a module call uses, if any.
func (r release) localChild(f *folder, call *hclsyntax.Body) *folder {
	if source := stringAttribute(call, "source"); strings.HasPrefix(source, ".") {
		return r.folders[path.Join(f.dir, source)]
	}
	return nil
}

// child is the folder that a registry call installs. It is nil for a module or
// a release that is not described, which leaves the caller's ranges wider, never wrong.
func (known registry) child(call *hclsyntax.Body) (*folder, error) {
	pkg, subdir, _ := strings.Cut(stringAttribute(call, "source"), "//")
	releases, described := known[pkg]
	if described && len(releases) == 0 {
		return nil, fmt.Errorf("calls %s: give its git directory too", pkg)
	}
	wanted, ok := versions.ParseModuleRange(stringAttribute(call, "version"))
	for _, r := range slices.Backward(releases) {
		if ok && wanted.Allows(r.version) {
			return r.folders[path.Clean(subdir)], nil
		}
	}
	return nil, nil
}

func (q requirements) declare(settings *hclsyntax.Body) error {
	constraints := map[string]string{terraformItself: stringAttribute(settings, "required_version")}
	for _, block := range settings.Blocks {
		if block.Type != "required_providers" {
			continue
		}
		for name, attr := range block.Body.Attributes {
			provider, constraint := readProvider(name, attr.Expr)
			constraints[provider] = constraint
		}
	}
	for name, constraint := range constraints {
		parse := versions.ParseRange
		if name == terraformItself {
			parse = versions.ParseModuleRange
		}
		required, ok := parse(constraint)
		if !ok {
			return fmt.Errorf("%q is not a version constraint", constraint)
		}
		q[name] = q[name].Intersect(required)
	}
	return nil
}

func readProvider(localName string, expr hclsyntax.Expression) (provider, constraint string) {
	object, ok := expr.(*hclsyntax.ObjectConsExpr)
	if !ok {
		return localName, literalString(expr)
	}
	provider = localName
	for _, item := range object.Items {
		switch literalString(item.KeyExpr) {
		case "source":
			provider = path.Base(literalString(item.ValueExpr))
		case "version":
			constraint = literalString(item.ValueExpr)
		}
	}
	return provider, constraint
}

// simplest writes a range without the terms that the others imply.
func simplest(r versions.Range) string {
	terms := strings.Split(r.String(), ", ")
	for i := len(terms) - 1; i >= 0; i-- {
		others := slices.Delete(slices.Clone(terms), i, i+1)
		if versions.MustParseRange(strings.Join(others, ", ")).Within(r) {
			terms = others
		}
	}
	return strings.Join(terms, ", ")
}
