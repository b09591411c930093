package edit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Quote returns the string literal of s.
func Quote(s string) string { return `"` + escape(s) + `"` }

// Key returns s as the key of an entry, in quotes if it needs them.
func Key(s string) string {
	if hclsyntax.ValidIdentifier(s) && !slices.Contains([]string{"for", "null", "true", "false"}, s) {
		return s
	}
	return Quote(s)
}

var escapeTemplate = strings.NewReplacer("${", "$${", "%{", "%%{").Replace

// escape returns s as it is written between quotes.
func escape(s string) string {
	var text strings.Builder
	for _, r := range escapeTemplate(s) {
		switch i := strings.IndexRune("\"\\\n\r\t", r); {
		case i >= 0:
			text.WriteString(`\` + `"\nrt`[i:i+1])
		case !unicode.IsPrint(r) && r <= 0xffff:
			fmt.Fprintf(&text, `\u%04x`, r)
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}

// isOperation reports whether code needs parentheses to be part of another expression.
func isOperation(code string) bool {
	expr, _ := terraform.ParseExpression([]byte(code+"\n"), "")
	switch expr.(type) {
	case *hclsyntax.BinaryOpExpr, *hclsyntax.UnaryOpExpr, *hclsyntax.ConditionalExpr:
		return true
	}
	return false
}

// CodeOf returns an expression that gives v anywhere in a module: code that v passed through there, else a reference
// to the attribute that it is, else a literal. A sensitive value has none.
func CodeOf(v value.Value, m *eval.Module) (string, bool) {
	if v.Sensitive() {
		return "", false
	}
	for site := v.Site(); site != nil; site = site.From {
		if portable(site, m) && (!v.Known() || value.Same(m.Scope().Eval(site.Expr), v)) {
			return site.Source(), true
		}
	}
	for _, ref := range v.Refs() {
		if o, ok := ref.Target.(*eval.Object); ok && o.Module == m && o.Exists == value.Yes {
			return o.LocalAddress() + traversal(ref.Path), true
		}
	}
	return literal(v)
}

// literal returns the code of a known string, number or bool.
func literal(v value.Value) (string, bool) {
	text, known := v.Text()
	if known && v.Kind() != value.Number && v.Kind() != value.Bool {
		text = Quote(text)
	}
	return text, known
}

// portable reports whether the code at a site means the same all over a module.
func portable(site *value.Site, m *eval.Module) bool {
	if site.Expr == nil || site.Home.Standalone || site.Home.Module != m.Address() || isTemplateText(site.Expr) ||
		strings.HasSuffix(site.Range.Filename, ".json") || strings.HasPrefix(site.Source(), "<<") {
		return false
	}
	return !slices.ContainsFunc(site.Expr.Variables(), func(t hcl.Traversal) bool {
		block, _ := m.Referred(t)
		return block == nil && !slices.Contains([]string{"var", "local", "path", "terraform"}, t.RootName())
	})
}

func traversal(path []string) string {
	var code strings.Builder
	for _, step := range path {
		if _, err := strconv.Atoi(step); err == nil {
			code.WriteString("[" + step + "]")
		} else if hclsyntax.ValidIdentifier(step) {
			code.WriteString("." + step)
		} else {
			code.WriteString("[" + Quote(step) + "]")
		}
	}
	return code.String()
}

var notInName = lazy.Regexp(`[^A-Za-z0-9_-]+`)

// FreeName returns a label like wanted that no block of a type, such as "aws_iam_role" or "module", has in a module.
func FreeName(m *eval.Module, blockType, wanted string) string {
	stem := notInName().ReplaceAllString(wanted, "_")
	if !hclsyntax.ValidIdentifier(stem) {
		stem = "_" + stem
	}
	name := stem
	for n := 2; m.Block(blockType+"."+name) != nil; n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	return name
}
