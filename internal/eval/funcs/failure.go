package funcs

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/value"
)

// MayFail reports whether a call that gave no Error could still fail once the unknowns in its arguments are filled in.
func MayFail(name string, args []value.Value) bool {
	if !slices.ContainsFunc(args, isPartial) {
		return false
	}
	switch name {
	case "jsonencode", "yamlencode", "sensitive", "nonsensitive":
		return false
	case "concat", "contains", "flatten", "keys", "length", "merge", "reverse", "values":
		return slices.ContainsFunc(args, value.Value.Opaque)
	case "coalescelist", "element", "lookup", "one", "slice":
		return slices.ContainsFunc(args, func(arg value.Value) bool { return !arg.Known() && !hasKnownKeys(arg) })
	case "base64encode", "chomp", "compact", "distinct", "endswith", "join", "lower", "md5", "sha1", "sha256", "sort",
		"split", "startswith", "strcontains", "title", "tolist", "tomap", "toset", "tostring", "trim", "trimprefix",
		"trimspace", "trimsuffix", "upper", "urlencode":
		return slices.ContainsFunc(args, mayNotBeText)
	case "replace":
		return isPartial(args[1]) || slices.ContainsFunc(args, mayNotBeText)
	case "coalesce":
		return !slices.ContainsFunc(args, func(arg value.Value) bool { return missing(arg) == value.No })
	}
	return true
}

func hasKnownKeys(v value.Value) bool { return ordered(v) && !slices.ContainsFunc(v.Keys(), isPartial) }

// mayNotBeText reports whether v, or one of its members, is an unknown that could be null or a collection.
func mayNotBeText(v value.Value) bool {
	return slices.ContainsFunc(v.Elements(), func(e value.Value) bool {
		return e.Opaque() && (!e.Type().Primitive() || e.IsSet() != value.Yes)
	})
}
