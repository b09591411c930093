package model

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// use is one reference to a block in the code of its module.
type use struct {
	source    []byte
	traversal hcl.Traversal
	// rest is the steps after the block's name.
	rest hcl.Traversal
}

// usesOf returns every reference to an object's block. It reports false if one cannot be edited.
func usesOf(o *eval.Object) ([]use, bool) {
	var uses []use
	editable := !o.Module.Code.Incomplete
	for _, file := range o.Module.Code.Files {
		if file.Body == nil {
			continue
		}
		_ = hclsyntax.VisitAll(file.Body, func(node hclsyntax.Node) hcl.Diagnostics {
			if reference, ok := node.(*hclsyntax.ScopeTraversalExpr); ok {
				if block, rest := o.Module.Referred(reference.Traversal); block == o.Block {
					uses = append(uses, use{file.Bytes, reference.Traversal, rest})
					editable = editable && !file.JSON
				}
			}
			return nil
		})
	}
	return uses, editable
}

// ReferenceTo returns code that gives v in a module: a reference there, a variable that is given it, or an output of
// a local module that it calls.
func ReferenceTo(v value.Value, module *eval.Module) (string, bool) {
	for _, ref := range v.Refs() {
		if objectOf(ref).Module == module {
			return edit.CodeOf(value.Reference(ref), module)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(module.Code.Variables)) {
		if given := module.Variable(name); len(v.Refs()) > 0 && value.Same(given, v) && (len(given.Refs()) > 0 || sameCode(given, v)) {
			return "var." + name, true
		}
	}
	for _, call := range module.Code.Calls {
		for _, instance := range module.Instances(call.Block) {
			child := instance.Child()
			if child == nil || instance.Exists != value.Yes {
				continue
			}
			for _, name := range slices.Sorted(maps.Keys(child.Code.Outputs)) {
				if value.Same(child.Output(name), v) {
					return instance.LocalAddress() + "." + name, true
				}
			}
		}
	}
	return edit.CodeOf(v, module)
}
