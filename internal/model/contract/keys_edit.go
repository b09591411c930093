package contract

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Rename gives the key the name that was meant, and its value the shape that goes with that name.
func (k DroppedKey) Rename() edit.Change {
	if len(k.Meant) == 0 || k.call.model.TypeHoldsKey(k.call.Object, k.value, k.Name) {
		return edit.Change{}
	}
	rename := edit.RenameKey(k.value, k.Meant[0])
	target, _ := k.call.Interface.EntryKey(k.entry.Input, k.Meant[0])
	declared := facts.ParseType(cmp.Or(target.PassedTo.Type, target.Type))
	switch kind := k.value.Type(); {
	case k.Name == "resolve_conflicts":
		return model.SplitConflictSetting(k.entry.Args, k.call.Module)
	case target.Name == "taints" && slices.ContainsFunc(k.value.Elements(), func(v value.Value) bool { return v.Kind() != value.Map }):
		return edit.Change{} // A lone taint needs a key of its own.
	case declared.IsMapType() && kind == value.List:
		return edit.All(rename, listToMap(k.value, target.Name))
	case declared.IsListType() && kind.Primitive() || k.List && kind == value.Unknown:
		return edit.All(rename, edit.Wrap(k.value.Site(), "[", "]"))
	case declared.IsPrimitiveType() && (kind == value.List || kind == value.Set):
		return edit.All(rename, unlist(k.value))
	}
	return rename
}

// unlist replaces a list literal of one element by that element.
func unlist(list value.Value) edit.Change {
	if _, literal := list.Site().Expr.(*hclsyntax.TupleConsExpr); !literal {
		return edit.Change{}
	}
	return edit.Unwrap(list.Site())
}
