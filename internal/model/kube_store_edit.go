package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

// MakeWriteOnly has the data sent whenever the code changes it, and never read back.
func (s Store) MakeWriteOnly() edit.Change {
	supported := s.Kind == "Secret" && s.Args.Get("immutable").Truth() == value.No && s.Args.Get("binary_data").Unset() &&
		s.model.ProviderVersion("kubernetes").Versions().AtLeast("2.36") && s.model.TerraformVersion().Versions().AtLeast("1.11")
	if !supported {
		return edit.Change{}
	}
	code, site := portable(s.Data().Site()), s.Data().Site()
	changes := []edit.Change{edit.RenameKey(s.Data(), "data_wo")}
	if _, isReference := site.Expr.(*hclsyntax.ScopeTraversalExpr); !isReference {
		if code == "" || dependsOnInstance(site.Expr) {
			return edit.Change{}
		}
		name := s.Object.Label() + "_data"
		for s.Object.Module.Code.Locals[name] != nil {
			name += "_"
		}
		changes = append(changes, edit.Replace(site, "local."+name).In(s.Object.Module), edit.AddAfter(s.Args, fmt.Sprintf("locals {\n%s = %s\n}", name, code)))
		code = "local." + name
	}
	revision := fmt.Sprintf("parseint(substr(sha256(jsonencode(%s)), 0, 7), 16) + 1", code)
	return edit.All(append(changes, edit.Set(s.Args.Get("data_wo_revision"), revision).In(s.Object.Module))...)
}

// ReplaceOnChange has Terraform ignore some entries of the data, and recreate the object when the code changes one.
func (s Store) ReplaceOnChange(entries []value.Entry) edit.Change {
	if s.model.TerraformVersion().Versions().Below("1.4") || !s.sameKeysInAllInstances() {
		return edit.Change{}
	}
	var changes []edit.Change
	var inputs []string
	for _, entry := range entries {
		key, known := entry.Key.Text()
		input := s.codeOf(entry.Value, key)
		if !known || input == "" {
			return edit.Change{}
		}
		inputs = append(inputs, input)
		changes = append(changes, edit.IgnoreChanges(s.Object, "data["+edit.Quote(key)+"]"))
	}
	name := edit.FreeName(s.Object.Module, "terraform_data", s.Object.Label()+"_references")
	repetition, trigger := "", "terraform_data."+name
	for argument, key := range map[string]string{"count": "[count.index]", "for_each": "[each.key]"} {
		if repeat := s.Args.Get(argument); repeat.Written() {
			repetition, trigger = argument+" = "+portable(repeat.Site())+"\n\n", trigger+key
		}
	}
	return edit.All(append(changes,
		edit.Append(s.Args.Block("lifecycle").Get("replace_triggered_by"), trigger).In(s.Object.Module),
		edit.AddAfter(s.Args, fmt.Sprintf("resource \"terraform_data\" %q {\n%sinput = [%s]\n}", name, repetition, strings.Join(inputs, ", "))),
	)...)
}

// codeOf returns an expression for one entry of the data that is valid beside the resource, or "".
func (s Store) codeOf(entry value.Value, key string) string {
	data := s.Data().Site()
	switch data.Expr.(type) {
	case *hclsyntax.ObjectConsExpr:
		return portable(entry.Site())
	case *hclsyntax.ScopeTraversalExpr:
		return data.Source() + "[" + edit.Quote(key) + "]"
	}
	if code := portable(data); code != "" {
		return "(" + code + ")[" + edit.Quote(key) + "]"
	}
	return ""
}

func (s Store) sameKeysInAllInstances() bool {
	keys := func(data value.Value) []string {
		var names []string
		for _, entry := range data.Entries() {
			names = append(names, entry.Key.Outline("*"))
		}
		return names
	}
	own := keys(s.Data())
	for _, other := range s.model.Stores() {
		if other.Object.Block == s.Object.Block && !slices.Equal(keys(other.Data()), own) {
			return false
		}
	}
	return true
}

// MoveToBinary moves an entry to the argument that takes base64 as it is.
func (s Store) MoveToBinary(entry value.Entry) edit.Change {
	key, known := entry.Key.Text()
	_, inline := s.Data().Site().Expr.(*hclsyntax.ObjectConsExpr)
	if !known || !inline || s.model.ProviderVersion("kubernetes").Versions().Below("2.1") {
		return edit.Change{}
	}
	binary := s.Args.Get("binary_data")
	if n, _ := s.Data().Len(); n == 1 && binary.Unset() {
		return edit.RenameKey(s.Data(), "binary_data")
	}
	return edit.All(edit.Remove(entry.Value), edit.Set(binary.Get(key), portable(entry.Value.Site())).In(s.Object.Module))
}

// portable returns the code at a site for writing elsewhere. It is empty for a heredoc, which indenting would change.
func portable(site *value.Site) string {
	code := strings.ReplaceAll(site.Source(), "\r\n", "\n")
	if strings.Contains(code, "<<") {
		return ""
	}
	return code
}

func dependsOnInstance(expr hclsyntax.Expression) bool {
	return slices.ContainsFunc(expr.Variables(), func(t hcl.Traversal) bool { return t.RootName() == "each" || t.RootName() == "count" })
}

// DropEncoding has the provider get a value before it went through base64encode. It leaves the encoded value to
// whatever else reads it, and a loop alone if it also makes entries that are not meant to be plain.
func (s Store) DropEncoding(encoded value.Value, plain func(value.Entry) bool) edit.Change {
	site, call := encoded.Site(), encoded.Origin()
	switch {
	case slices.ContainsFunc(s.Entries(), func(e value.Entry) bool { return !plain(e) && sameSite(e.Value, encoded) }):
		return edit.Change{}
	case site.Range.Overlaps(call.Range):
		return edit.Unwrap(call)
	}
	return edit.Wrap(site, "base64decode(", ")")
}
