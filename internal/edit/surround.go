package edit

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/value"
)

// AppendText adds text to the end of the string at a site. Any other expression becomes a template.
func AppendText(site *value.Site, text string) Change {
	return First(Surround(site, "", text), Replace(site, `"${`+site.Source()+`}`+escape(text)+`"`))
}

// Surround adds text at the start and the end of the quoted string or the heredoc at a site. In a heredoc both must be
// whole lines.
func Surround(site *value.Site, before, after string) Change {
	return changeAt(site, snippet{}, func(f *file) bool {
		if quotedInDocument(site) && !special().MatchString(before+after) {
			return f.splice(site.Range.Start.Byte, site.Range.Start.Byte, before) && f.splice(site.Range.End.Byte, site.Range.End.Byte, after)
		}
		if !f.hasExpression(site) || !isTemplate(site.Expr) {
			return false
		}
		at, spell := f.textAt(site)
		head, tail := spell(before), spell(after)
		if source := site.Source(); strings.HasPrefix(source, "<<") {
			if !strings.HasSuffix(after, "\n") {
				return false
			}
			if strings.HasPrefix(source, "<<-") {
				indent := f.indentAt(at.start)
				head, tail = indentLines(head, indent), indentLines(tail, indent)
			}
		}
		return (head == "" || f.splice(at.start, at.start, head)) && f.splice(at.end, at.end, tail)
	})
}

func indentLines(text, indent string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			b.WriteString(indent)
		}
		b.WriteString(line)
	}
	return b.String()
}

func isTemplate(expr hclsyntax.Expression) bool {
	switch expr.(type) {
	case *hclsyntax.TemplateExpr, *hclsyntax.TemplateWrapExpr:
		return true
	}
	return false
}
