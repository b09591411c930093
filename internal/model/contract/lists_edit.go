package model

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// RenameInput gives an input the name of its successor, and keeps what it meant where that can be done.
func (i *Installed) RenameInput(name string, successor facts.Successor) edit.Change {
	given := i.Args.Get(name)
	changes := []edit.Change{edit.RenameKey(given, successor.Name)}
	for _, also := range slices.Sorted(maps.Keys(successor.Also)) {
		if argument := i.Args.Get(also); !argument.Written() {
			changes = append(changes, edit.Set(argument, successor.Also[also]))
		}
	}
	if object, ok := given.Site().Expr.(*hclsyntax.ObjectConsExpr); ok && len(object.Items) == 0 && name == "cluster_encryption_config" {
		changes = append(changes, edit.Set(given, "null"))
	}
	return edit.All(changes...)
}

// RenameKey gives a key of an entry the name that was meant, and its value the shape that goes with that name.
func (i *Installed) RenameKey(entry *ModuleEntry, name string, ignored facts.IgnoredKey) edit.Change {
	given := entry.Args.Get(name)
	rename := edit.RenameKey(given, ignored.Meant[0])
	target, _ := i.Interface.EntryKey(entry.Input, ignored.Meant[0])
	declared := facts.ParseType(cmp.Or(target.PassedTo.Type, target.Type))
	switch kind := given.Type(); {
	case name == "resolve_conflicts":
		return SplitConflictSetting(entry.Args, i.Module)
	case target.Name == "taints" && slices.ContainsFunc(given.Elements(), func(v value.Value) bool { return v.Kind() != value.Map }):
		return edit.Change{} // A lone taint needs a key of its own.
	case declared.IsListType() && kind.Primitive() || ignored.List && kind == value.Unknown:
		return edit.All(rename, edit.Wrap(given.Site(), "[", "]"))
	case declared.IsPrimitiveType() && (kind == value.List || kind == value.Set):
		return edit.All(rename, unlist(given))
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

// keyFields names the field that identifies an element of a list. The elements of a policy list are ARNs.
var keyFields = map[string]string{"taints": "key", "block_device_mappings": "device_name"}

// ListToMap turns the list that an input is given into a map, by rewriting it where it is a literal and else by
// wrapping it in a for expression.
func ListToMap(list value.Value, input string) edit.Change {
	field, isObject := keyFields[input]
	if !isObject && !strings.HasSuffix(input, "policies") {
		return edit.Change{}
	}
	var keys []string
	for _, element := range list.Elements() {
		keys = append(keys, elementKey(element, field))
	}
	distinct := len(slices.Compact(slices.Sorted(slices.Values(keys)))) == len(keys)
	switch code, literal := asMap(list.Site(), keys); {
	case slices.Contains(keys, "") || list.HoldsSensitive():
	case literal:
		return edit.Replace(list.Site(), code)
	case distinct && isObject:
		return edit.Wrap(list.Site(), "{ for item in ", " : item."+field+" => item }")
	case distinct && list.Known(): // Keys must be known at plan time.
		return edit.Wrap(list.Site(), "{ for arn in ", " : basename(arn) => arn }")
	}
	return edit.Change{}
}

// elementKey returns a name for an element: its field, the last part of its ARN, or the label of the policy that it is.
func elementKey(element value.Value, field string) string {
	if field != "" {
		text, _ := element.Get(field).Text()
		return text
	}
	if suffix := element.Suffix(); strings.Contains(suffix, "/") {
		return path.Base(suffix)
	}
	if policy, _ := eval.Referent(element, func(*eval.Object, string) bool { return true }); policy != nil {
		return policy.Label()
	}
	return ""
}

// asMap returns the code of a list literal as that of a map. It reports false where a comment would be lost.
func asMap(site *value.Site, keys []string) (string, bool) {
	if site == nil {
		return "", false
	}
	tuple, ok := site.Expr.(*hclsyntax.TupleConsExpr)
	if !ok || len(tuple.Exprs) != len(keys) {
		return "", false
	}
	if len(keys) == 0 {
		return "{}", true
	}
	src, between := site.Home.Read(site.Range.Filename), site.Source()
	code, uses := "{\n", map[string]int{}
	for i, element := range tuple.Exprs {
		key, text := keys[i], string(element.Range().SliceBytes(src))
		if uses[key]++; uses[key] > 1 {
			key = fmt.Sprintf("%s_%d", key, uses[key])
		}
		code += edit.Key(key) + " = " + strings.ReplaceAll(text, "\r\n", "\n") + "\n"
		between = strings.Replace(between, text, "", 1)
	}
	return code + "}", !strings.ContainsAny(between, "#/")
}
