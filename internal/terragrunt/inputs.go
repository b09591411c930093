package terragrunt

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/value"
)

// inputs is a map of inputs, which may have more entries than can be read.
type inputs struct {
	entries map[string]value.Entry
	open    bool
	site    *value.Site
}

// inputs returns the file's inputs, merged over those of the files that it includes.
func (c *config) inputs() inputs {
	if c.merged != nil {
		return *c.merged
	}
	c.merged = &inputs{open: true} // What a file finds that reads its own inputs.
	in := inputs{entries: map[string]value.Entry{}, open: !c.readable()}
	if attribute := c.body.Attributes["inputs"]; attribute != nil {
		for _, layer := range slices.Backward(layersOf(attribute.Expr)) {
			in.putOver(c.layer(layer), false)
		}
	}
	for _, parent := range slices.Backward(c.includes) {
		if parent.strategy != "no_merge" {
			in.putOver(parent.inputs(), parent.strategy == "deep")
		}
	}
	c.merged = &in
	return in
}

// layersOf takes a merge apart, so that an argument that is unknown does not hide those after it.
func layersOf(expr hclsyntax.Expression) []hclsyntax.Expression {
	if call, ok := expr.(*hclsyntax.FunctionCallExpr); ok && call.Name == "merge" && !call.ExpandFinal {
		return call.Args
	}
	return []hclsyntax.Expression{expr}
}

func (c *config) layer(expr hclsyntax.Expression) inputs {
	in := inputsOf(c.scope.Eval(expr))
	for _, name := range slices.Sorted(maps.Keys(in.entries)) {
		if entry := in.entries[name]; !c.portable(entry.Value, 0) {
			entry.Value = value.Fresh("an input that depends on the checkout").At(entry.Value.Site())
			in.entries[name] = entry
		}
	}
	return in
}

func inputsOf(v value.Value) inputs {
	in := inputs{entries: map[string]value.Entry{}, site: v.Site()}
	for _, entry := range v.Entries() {
		name, known := entry.Key.Text()
		if !known || v.Kind() != value.Map {
			return inputs{open: true, site: v.Site()}
		}
		in.entries[name] = entry
	}
	return in
}

// putOver adds what shows through from the inputs below.
func (in *inputs) putOver(below inputs, deep bool) {
	if in.site == nil {
		in.site = below.site
	}
	if in.open {
		return
	}
	for name, entry := range in.entries {
		if under, ok := below.entries[name]; deep && ok {
			in.entries[name] = value.Entry{Key: entry.Key, Value: mergeDeep(under.Value, entry.Value)}
		} else if deep && below.open {
			in.entries[name] = value.Entry{Key: entry.Key, Value: mergeDeep(value.Fresh("inputs that cannot be read"), entry.Value)}
		}
	}
	for name, entry := range below.entries {
		if _, set := in.entries[name]; !set {
			in.entries[name] = entry
		}
	}
	in.open = below.open
}

// mergeDeep joins lists, and merges maps key by key.
func mergeDeep(under, over value.Value) value.Value {
	switch {
	case over.Opaque() || over.Kind().Primitive() || over.Unset():
		return over
	case under.Opaque():
		return value.Fresh("a deep merge", under, over).At(over.Site())
	case under.Kind() != over.Kind():
		return over
	case over.Kind() != value.Map:
		return value.NewList(slices.Concat(under.Elements(), over.Elements())...).At(over.Site())
	}
	merged := inputsOf(over)
	merged.putOver(inputsOf(under), true)
	return merged.value()
}

func (in inputs) value() value.Value {
	if in.open {
		return value.Fresh("inputs that cannot be read").At(in.site)
	}
	return value.NewMap(slices.Collect(maps.Values(in.entries))...).At(in.site)
}

// addArguments reads one extra_arguments block.
func (r *reader) addArguments(extra value.Value) {
	u := r.unit
	arguments := extra.Get("arguments").Elements()
	for i := 0; i < len(arguments); i++ {
		text, known := arguments[i].Text()
		if name, ok := strings.CutPrefix(text, "-var-file="); ok {
			r.addVarFile(value.NewString(name), true)
		} else if text == "-var-file" && i+1 < len(arguments) {
			i++
			r.addVarFile(arguments[i], true)
		} else if start := arguments[i].Prefix(); strings.HasPrefix(start, "-var") || !known && !strings.HasPrefix(start, "-") {
			u.Overridden = true
		}
	}
	for _, name := range extra.Get("required_var_files").Elements() {
		r.addVarFile(name, true)
	}
	for _, name := range extra.Get("optional_var_files").Elements() {
		r.addVarFile(name, false)
	}
	for _, variable := range extra.Get("env_vars").Entries() {
		if variable.Key.HasPrefix("TF_VAR_") != value.No {
			u.Overridden = true
		}
	}
}

func (r *reader) addVarFile(given value.Value, required bool) {
	u := r.unit
	name, ok := locate(u.dir(), given)
	if !ok {
		u.Overridden = true
		return
	}
	u.Reads = append(u.Reads, name)
	if required || r.tree.Exists(name) {
		u.VarFiles = append(u.VarFiles, name)
	}
}
