package modules

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

// repair is one part of a fix. Its effect is empty when it is safe.
type repair struct {
	title, effect string
	change        edit.Change
}

func (r repair) possible() bool { return r.title != "" }

// ifPossible returns no repair when the code is not written in a way that lets it be made.
func (r repair) ifPossible() repair {
	if !r.change.Possible() {
		return repair{}
	}
	return r
}

// joined returns repairs as one fix, so that neighbouring lines are aligned once, or nil if none is possible.
func joined(repairs []repair) *analysis.Fix {
	var titles, effects []string
	var changes []edit.Change
	for _, r := range repairs {
		if !r.possible() {
			continue
		}
		changes = append(changes, r.change)
		if !slices.Contains(titles, r.title) {
			titles = append(titles, r.title)
		}
		if r.effect != "" && !slices.Contains(effects, r.effect) {
			effects = append(effects, r.effect)
		}
	}
	if len(changes) == 0 {
		return nil
	}
	return analysis.Unsafe(strings.Join(titles, "; "), strings.Join(effects, "; "), changes...)
}

func repairInputs(refusals []refusal) *analysis.Fix {
	repairs := make([]repair, len(refusals))
	for i, r := range refusals {
		repairs[i] = r.repair
	}
	return joined(repairs)
}

// rename gives an input the name of its successor, and keeps what it meant where that can be done.
func rename(call *model.Installed, name string, successor facts.Successor) repair {
	if successor.Name == "" {
		return repair{}
	}
	given := call.Args.Get(name)
	changes := []edit.Change{edit.RenameKey(given, successor.Name)}
	for _, also := range slices.Sorted(maps.Keys(successor.Also)) {
		if argument := call.Args.Get(also); !argument.Written() {
			changes = append(changes, edit.Set(argument, successor.Also[also]))
		}
	}
	if object, ok := given.Site().Expr.(*hclsyntax.ObjectConsExpr); ok && len(object.Items) == 0 && name == "cluster_encryption_config" {
		changes = append(changes, edit.Set(given, "null"))
	}
	r := repair{title: "Give the inputs their new names", change: edit.All(changes...)}
	if successor.Note != "" {
		r.effect = "in " + successor.Name + ", " + successor.Note
	}
	return r.ifPossible()
}

// keyFields names the field that identifies an element of a list. The elements of a policy list are ARNs.
var keyFields = map[string]string{"taints": "key", "block_device_mappings": "device_name"}

// keyList turns a list into a map, by rewriting it where it is a literal and else by wrapping it in a for expression.
func keyList(list value.Value, input string) repair {
	field, isObject := keyFields[input]
	if !isObject && !strings.HasSuffix(input, "policies") {
		return repair{}
	}
	var keys []string
	for _, element := range list.Elements() {
		keys = append(keys, keyOf(element, field))
	}
	distinct := len(slices.Compact(slices.Sorted(slices.Values(keys)))) == len(keys)
	r := repair{title: "Turn the lists into maps", effect: "what the module keys by them gets new addresses"}
	switch code, literal := asMap(list.Site(), keys); {
	case slices.Contains(keys, "") || list.HoldsSensitive():
		return repair{}
	case literal:
		r.change = edit.Replace(list.Site(), code)
	case distinct && isObject:
		r.change = edit.Wrap(list.Site(), "{ for item in ", " : item."+field+" => item }")
	case distinct && list.Known(): // Keys must be known at plan time.
		r.change = edit.Wrap(list.Site(), "{ for arn in ", " : basename(arn) => arn }")
	}
	return r.ifPossible()
}

// keyOf returns a name for an element: its field, the last part of its ARN, or the label of the policy that it is.
func keyOf(element value.Value, field string) string {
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
