package edit

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Append adds elements to the list literal that list originates from. A list that is left out is created,
// with the elements that it had by default.
func Append(list value.Value, codes ...string) Change {
	if origin := list.Origin(); origin != nil && origin.Gap != nil {
		for _, element := range slices.Backward(list.Elements()) {
			code, ok := literal(element)
			if !ok {
				return Change{}
			}
			codes = append([]string{code}, codes...)
		}
	}
	changes := make([]Change, len(codes))
	for i, code := range codes {
		changes[i] = slotOf(list, listKind).add(expression(code, nil), leaf("", code))
	}
	return All(changes...)
}

// AppendOrConcat is Append for code of a module. A list whose literal cannot take that code, as in a var file, or that
// has none, is joined with it where it was last read.
func AppendOrConcat(list value.Value, code string, module *eval.Module) Change {
	appended := Append(list, code).In(module)
	if list.Kind() != value.List {
		return appended
	}
	return First(appended, Wrap(list.Site(), "concat(", ", ["+code+"])").In(module))
}

// Extend is Append for a value that may be a lone string in place of a list, as in a policy. That becomes a list.
func Extend(v value.Value, codes ...string) Change {
	if inDocument(v) {
		return extendDocument(v, codes)
	}
	if !v.Type().Primitive() || len(codes) == 0 {
		return Append(v, codes...)
	}
	return Wrap(v.Site(), "[", ", "+strings.Join(codes, ", ")+"]")
}

// AddBlock adds nested blocks, written out in code, to a block. A parent that is left out is created.
func AddBlock(parent value.Value, code string) Change {
	s := slotOf(parent, objectKind)
	if !s.takesBlocks() {
		return Change{}
	}
	return s.add(blocks(code), addition{kind: bodyKind, code: strings.TrimSpace(code)})
}

// AddAfter adds top-level blocks right after the one that holds v, such as an object's Args. Their code belongs to
// that block's module, so it needs no In.
func AddAfter(v value.Value, code string) Change {
	site := v.Site()
	return changeAt(site, blocks(code).wellFormed(), func(f *file) bool {
		top := f.topBlock(site.Range.Start.Byte)
		if top == nil || site.Home.Standalone || terraform.IsOverride(f.path) {
			return false
		}
		return f.addBlocks(f.nextLine(top.Range().End.Byte), code)
	})
}

// AddToModule adds top-level blocks at the end of a module's main.tf, or else of its first file that can take them.
func AddToModule(m *eval.Module, code string) Change {
	var target *terraform.File
	for _, f := range m.Code.Files {
		if f.Body != nil && !f.JSON && !terraform.IsOverride(f.Path) && (target == nil || path.Base(f.Path) == "main.tf") {
			target = f
		}
	}
	if target == nil {
		return Change{}
	}
	plan := func(f *file) bool { return f.addBlocks(len(f.src), code) }
	return Change{[]step{{path: target.Path, src: target.Bytes, plan: plan, writes: blocks(code).wellFormed()}}}
}

// addBlocks writes blocks after the last line before an offset, leaving what ends that line to end them.
func (f *file) addBlocks(offset int, code string) bool {
	end := len(bytes.TrimRight(f.src[:offset], "\r\n"))
	if end == 0 {
		return f.splice(0, 0, tidy(code)+"\n")
	}
	return f.splice(end, end, "\n\n"+tidy(code))
}

// DependOn adds a reference, such as another object's Name in the same module, to the depends_on of an object.
func DependOn(o *eval.Object, reference string) Change {
	return appendReference(o.Args, "depends_on", reference)
}

// IgnoreChanges adds an attribute, such as "access_config[0].authentication_mode", to a resource's ignore_changes.
func IgnoreChanges(o *eval.Object, attribute string) Change {
	if o.Block.Type != "resource" {
		return Change{}
	}
	return appendReference(o.Args.Block("lifecycle"), "ignore_changes", attribute)
}

// SetLifecycle sets a flag of a resource's lifecycle block, such as "create_before_destroy".
func SetLifecycle(o *eval.Object, name string, on bool) Change {
	if o.Block.Type != "resource" {
		return Change{}
	}
	return SetBool(o.Args.Block("lifecycle").Get(name), on)
}

// appendReference adds to a list that Terraform reads without evaluating it, so it goes by the syntax alone.
func appendReference(block value.Value, name, reference string) Change {
	writes, site := expression(reference, nil).wellFormed(), block.Site()
	if site == nil || site.Block == nil || site.Block.Body.Attributes[name] == nil {
		return slotOf(block.Get(name), listKind).add(writes, leaf("", reference))
	}
	list, ok := site.Block.Body.Attributes[name].Expr.(*hclsyntax.TupleConsExpr)
	if !ok {
		return Change{}
	}
	return slot{site: &value.Site{Range: list.Range(), Home: site.Home, Expr: list}}.add(writes, leaf("", reference))
}

// literalOf returns the object or list literal at a site, or one whose members the call there passes on, or nil.
func literalOf(site *value.Site, k kind) *value.Site {
	switch e := site.Expr.(type) {
	case *hclsyntax.ObjectConsExpr:
		if k == objectKind {
			return site
		}
	case *hclsyntax.TupleConsExpr:
		if k == listKind {
			return site
		}
	case *hclsyntax.FunctionCallExpr:
		passesOn := []string{"merge", "tomap", "concat", "tolist", "toset", "distinct", "compact", "sort"}
		if !slices.Contains(passesOn, e.Name) || e.ExpandFinal || len(site.Inputs) == 0 {
			return nil
		}
		for _, input := range slices.Backward(site.Inputs) {
			if slices.Contains(e.Args, input.Expr) && literalOf(input, k) == input {
				return input
			}
		}
		// Earlier arguments tend to be defaults that others share.
		return literalOf(site.Inputs[len(site.Inputs)-1].Origin(), k)
	}
	return nil
}
