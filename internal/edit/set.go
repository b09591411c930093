package edit

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/value"
)

// Set writes an expression for the argument, entry or element that v was last read from. When v is left out it is
// added, with any missing parents, to the block or the object that its parent originates from.
func Set(v value.Value, code string) Change {
	if site := v.Site(); site != nil && site.Gap != nil {
		return insert(site.Gap, code)
	}
	return Replace(v.Site(), code)
}

func insert(gap *value.Gap, code string) Change {
	parent := slotOf(gap.In, objectKind)
	if gap.Key == "" || gap.Block && parent.takesBlocks() {
		return Change{}
	}
	return parent.add(expression(code, nil), leaf(gap.Key, code))
}

// Replace writes an expression in place of the one at a site. It may refer to whatever that one did without In.
func Replace(site *value.Site, code string) Change {
	return changeAt(site, expression(code, site), func(f *file) bool {
		if !f.hasExpression(site) {
			return false
		}
		text := tidy(code)
		if _, m := f.memberAt(site); m == nil && isOperation(text) {
			text = "(" + text + ")"
		}
		return f.replace(site.Range, indented(text, f.indentAt(site.Range.Start.Byte)))
	})
}

// Wrap writes code before and after the expression at a site, such as "base64decode(" and ")".
func Wrap(site *value.Site, before, after string) Change {
	return changeAt(site, expression(before+"(null)"+after, site), func(f *file) bool {
		if !f.hasExpression(site) {
			return false
		}
		at, indent := spanOf(site.Range), f.indentAt(site.Range.Start.Byte)
		head, tail := before, after
		if isOperation(site.Source()) && !enclosed(before, after) {
			head, tail = before+"(", ")"+after
		}
		if f.endsHeredoc(at.end) && tail != "" {
			tail = "\n" + tail
		}
		return f.splice(at.start, at.start, indented(head, indent)) && f.splice(at.end, at.end, indented(tail, indent))
	})
}

// enclosed reports whether what stands between two pieces of code is an expression of its own.
func enclosed(before, after string) bool {
	before, after = strings.TrimSpace(before), strings.TrimSpace(after)
	return before != "" && after != "" && strings.ContainsAny(before[len(before)-1:], "([{,=") && strings.ContainsAny(after[:1], ")]},")
}

// Unwrap replaces the call of one argument at a site by that argument, or a list of one element by that element.
func Unwrap(site *value.Site) Change {
	return changeAt(site, snippet{}, func(f *file) bool {
		var parts []hclsyntax.Expression
		switch e := site.Expr.(type) {
		case *hclsyntax.FunctionCallExpr:
			if !e.ExpandFinal {
				parts = e.Args
			}
		case *hclsyntax.TupleConsExpr:
			parts = e.Exprs
		}
		if len(parts) != 1 || !f.hasExpression(site) {
			return false
		}
		outer, inner := spanOf(site.Range), spanOf(parts[0].Range())
		if strings.ContainsAny(string(f.src[outer.start:inner.start])+string(f.src[inner.end:outer.end]), "#/") {
			return false
		}
		head, tail := "", ""
		if _, m := f.memberAt(site); m == nil && isOperation(string(f.src[inner.start:inner.end])) {
			head, tail = "(", ")"
		}
		return f.splice(outer.start, inner.start, head) && f.splice(inner.end, outer.end, tail)
	})
}

// RenameKey gives the argument, entry or nested block that v was last read from another name.
func RenameKey(v value.Value, key string) Change {
	site := v.Site()
	return changeAt(site, snippet{}, func(f *file) bool {
		c, m := f.memberAt(site)
		switch {
		case (site.Expr == nil || f.parsed && f.body == nil) && site.Key != nil:
			return f.renameInDocument(spanOf(*site.Key), key)
		case m == nil || c.kind == listKind || key == "" || m.key != key && c.has(key):
			return false
		case m.block != nil:
			size, _ := v.Len()
			return m.block.Type == m.key && m.key != "content" && (v.Kind() == value.Map || size == 1) && f.replace(m.block.TypeRange, key)
		case site.Key == nil:
			return false
		}
		m.key = key
		if f.src[site.Key.Start.Byte] == '"' {
			return f.replace(*site.Key, Quote(key))
		}
		return f.replace(*site.Key, Key(key))
	})
}

// Bytes writes text in place of a range of src, the content of the range's file, which need not parse.
func Bytes(src []byte, r hcl.Range, text string) Change {
	return changeOf(src, r, func(f *file) bool { return f.replace(r, text) })
}

// Rewrite is Bytes for whole arguments or blocks, whose code is formatted and indented to fit.
func Rewrite(src []byte, r hcl.Range, code string) Change {
	return changeOf(src, r, func(f *file) bool { return f.replace(r, indented(tidy(code), f.indentAt(r.Start.Byte))) })
}

func changeOf(src []byte, r hcl.Range, plan func(*file) bool) Change {
	if r.Start.Byte < 0 || r.Start.Byte > r.End.Byte || r.End.Byte > len(src) {
		return Change{}
	}
	return Change{[]step{{path: r.Filename, src: src, plan: plan}}}
}

// hasExpression reports whether a site is an expression in native syntax, rather than the text of a template.
func (f *file) hasExpression(site *value.Site) bool {
	return f.body != nil && site.Expr != nil && site.Gap == nil && !isTemplateText(site.Expr)
}
