package eval_test

import (
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty-funcs/encoding"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// stockFunctions are the libraries' functions, and plain versions of those that only Terraform has.
var stockFunctions = map[string]function.Function{
	"try": tryfunc.TryFunc, "can": tryfunc.CanFunc, "upper": stdlib.UpperFunc, "substr": stdlib.SubstrFunc,
	"join": stdlib.JoinFunc, "format": stdlib.FormatFunc, "formatlist": stdlib.FormatListFunc, "chomp": stdlib.ChompFunc,
	"trimspace": stdlib.TrimSpaceFunc, "trimprefix": stdlib.TrimPrefixFunc, "trimsuffix": stdlib.TrimSuffixFunc,
	"indent": stdlib.IndentFunc, "regex": stdlib.RegexFunc, "split": stdlib.SplitFunc, "element": stdlib.ElementFunc,
	"max": stdlib.MaxFunc, "concat": stdlib.ConcatFunc, "flatten": stdlib.FlattenFunc,
	"compact": stdlib.CompactFunc, "distinct": stdlib.DistinctFunc, "sort": stdlib.SortFunc, "reverse": stdlib.ReverseListFunc,
	"slice": stdlib.SliceFunc, "keys": stdlib.KeysFunc, "values": stdlib.ValuesFunc, "merge": stdlib.MergeFunc,
	"zipmap": stdlib.ZipmapFunc, "coalescelist": stdlib.CoalesceListFunc, "chunklist": stdlib.ChunklistFunc,
	"setproduct": stdlib.SetProductFunc, "setunion": stdlib.SetUnionFunc, "setsubtract": stdlib.SetSubtractFunc,
	"setintersection": stdlib.SetIntersectionFunc,
	"jsonencode":      stdlib.JSONEncodeFunc, "jsondecode": stdlib.JSONDecodeFunc,
	"yamlencode": ctyyaml.YAMLEncodeFunc, "yamldecode": ctyyaml.YAMLDecodeFunc,
	"base64encode": encoding.Base64EncodeFunc, "base64decode": encoding.Base64DecodeFunc,
	"tostring": stdlib.MakeToFunc(cty.String), "tonumber": stdlib.MakeToFunc(cty.Number),
	"tolist": stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)), "toset": stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
	"tomap":      stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
	"startswith": stockTextTest(strings.HasPrefix), "endswith": stockTextTest(strings.HasSuffix), "strcontains": stockTextTest(strings.Contains),
	"replace": stock(stockReplace, cty.String, cty.String, cty.String),
	"lookup":  stock(stockLookup, anything, cty.String, anything),
	"contains": stock(func(args []cty.Value) (cty.Value, error) {
		// The library answers unknown for a null that has no type.
		if found, err := stdlib.Contains(args[0], args[1]); err != nil || found.IsKnown() {
			return found, err
		}
		return cty.NilVal, errInvalid
	}, anything, anything),
	"length":   stock(stockLength, anything),
	"one":      stock(stockOne, anything),
	"coalesce": stock(stockCoalesce, anything, anything),
	"alltrue": stock(func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(!slices.ContainsFunc(args[0].AsValueSlice(), func(v cty.Value) bool { return !v.RawEquals(cty.True) })), nil
	}, cty.List(cty.Bool)),
	"anytrue": stock(func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(slices.ContainsFunc(args[0].AsValueSlice(), cty.True.RawEquals)), nil
	}, cty.List(cty.Bool)),
}

var (
	anything   = cty.DynamicPseudoType
	errInvalid = errors.New("invalid arguments")
)

// stock makes a function of apply. The library turns a panic, such as that of a null, into an error.
func stock(apply func([]cty.Value) (cty.Value, error), types ...cty.Type) function.Function {
	spec := &function.Spec{
		Type: function.StaticReturnType(anything),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return apply(args) },
	}
	for _, t := range types {
		spec.Params = append(spec.Params, function.Parameter{Type: t, AllowNull: t == anything, AllowDynamicType: true})
	}
	return function.New(spec)
}

func stockTextTest(test func(s, part string) bool) function.Function {
	return stock(func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(test(args[0].AsString(), args[1].AsString())), nil
	}, cty.String, cty.String)
}

func stockReplace(args []cty.Value) (cty.Value, error) {
	if search := args[1].AsString(); len(search) > 1 && search[0] == '/' && search[len(search)-1] == '/' {
		return stdlib.RegexReplace(args[0], cty.StringVal(search[1:len(search)-1]), args[2])
	}
	return stdlib.Replace(args[0], args[1], args[2])
}

func stockLookup(args []cty.Value) (cty.Value, error) {
	if t := args[0].Type(); !t.IsMapType() && !t.IsObjectType() {
		return cty.NilVal, errInvalid
	}
	if found, ok := args[0].AsValueMap()[args[1].AsString()]; ok {
		return found, nil
	}
	return args[2], nil
}

func stockLength(args []cty.Value) (cty.Value, error) {
	if args[0].Type() == cty.String {
		return stdlib.Strlen(args[0])
	}
	return cty.NumberIntVal(int64(len(args[0].AsValueSlice()))), nil
}

func stockOne(args []cty.Value) (cty.Value, error) {
	elements := append(args[0].AsValueSlice(), cty.NullVal(anything))
	if t := args[0].Type(); len(elements) > 2 || t.IsMapType() || t.IsObjectType() {
		return cty.NilVal, errInvalid
	}
	return elements[0], nil
}

func stockCoalesce(args []cty.Value) (cty.Value, error) {
	common, _ := convert.UnifyUnsafe([]cty.Type{args[0].Type(), args[1].Type()})
	for _, arg := range args {
		if arg, err := convert.Convert(arg, common); err != nil || !arg.IsNull() && !arg.RawEquals(cty.StringVal("")) {
			return arg, err
		}
	}
	return cty.NilVal, errInvalid
}
