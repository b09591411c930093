package contract

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// keyFields names the field that identifies an element of a list. The elements of a policy list are ARNs.
var keyFields = map[string]string{"taints": "key", "block_device_mappings": "device_name"}

// listToMap turns the list that an input is given into a map, by rewriting it where it is a literal and else by
// wrapping it in a for expression.
func listToMap(list value.Value, input string) edit.Change {
	field, isObject := keyFields[input]
	if !isObject && !strings.HasSuffix(input, "policies") && !strings.HasSuffix(input, "policy_arns") {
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
