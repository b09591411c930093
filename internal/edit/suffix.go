package edit

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/value"
)

// AppendText adds text to the end of the string at a site. Any other expression becomes a template.
func AppendText(site *value.Site, text string) Change {
	source := site.Source()
	if start, quoted := strings.CutSuffix(source, `"`); quoted && isQuoted(site) {
		return Replace(site, start+escape(text)+`"`)
	}
	return Replace(site, `"${`+source+`}`+escape(text)+`"`)
}

func isQuoted(site *value.Site) bool {
	switch site.Expr.(type) {
	case *hclsyntax.TemplateExpr, *hclsyntax.TemplateWrapExpr:
		return true
	}
	return false
}
