package edit

import (
	"encoding/json"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// SetString rewrites the literal that v originates from, be it in code or a scalar of a YAML or JSON document, or
// adds v if it is left out. It cannot change a computed value.
func SetString(v value.Value, s string) Change { return setLiteral(v, s, true) }

// SetInt is SetString for a number. One that was in quotes stays in them.
func SetInt(v value.Value, n int) Change { return setLiteral(v, strconv.Itoa(n), false) }

// SetBool is SetString for a bool. One that was in quotes stays in them.
func SetBool(v value.Value, b bool) Change { return setLiteral(v, strconv.FormatBool(b), false) }

func setLiteral(v value.Value, text string, isString bool) Change {
	origin := v.Origin()
	if origin == nil || origin.Gap == nil && !origin.Literal() {
		return Change{}
	}
	code := text
	if _, wasString := terraform.StringLiteral(origin.Expr); isString || wasString {
		code = Quote(text)
	}
	if origin.Gap != nil {
		return insert(origin.Gap, code)
	}
	return changeAt(origin, snippet{}, func(f *file) bool {
		switch {
		case origin.Expr == nil:
			scalar, ok := f.scalar(spanOf(origin.Range), text, isString)
			return ok && f.replace(origin.Range, scalar)
		case isTemplateText(origin.Expr):
			return false
		case path.Ext(f.path) == ".json" && f.parsed:
			// Whether a JSON string is a template depends on where it stands.
			return escapeTemplate(text) == text && isJSONOf(origin.Source(), v) && f.replace(origin.Range, code)
		}
		return f.body != nil && f.replace(origin.Range, code)
	})
}

// isJSONOf reports whether source is v itself, rather than a template that holds it.
func isJSONOf(source string, v value.Value) bool {
	var text string
	return json.Unmarshal([]byte(source), &text) != nil || v.Unset() || v.Is(text) == value.Yes
}

var (
	// plainScalar matches what YAML reads as a string without quotes, unless it is a yamlWord.
	plainScalar = lazy.Regexp(`^[A-Za-z/_]([\w./@+=:-]*[\w./@+=-])?$`)
	yamlWord    = lazy.Regexp(`^(?i:true|false|null|yes|no|on|off|y|n)$`)
	quotedKey   = lazy.Regexp(`(\\?")\s*:\s*$`)
	// special matches what means something to a quoted scalar, or to a template around the document.
	special = lazy.Regexp(`["'\\[:cntrl:]]|[$%]\{`)
)

// scalar returns text as it must be written in place of a scalar of a document.
func (f *file) scalar(at span, text string, isString bool) (string, bool) {
	if at.start == at.end || special().MatchString(text) {
		return "", false
	}
	// After a quoted key the document may be JSON, whose strings need the same quotes.
	if key := quotedKey().FindSubmatch(f.src[f.lineStart(at.start):at.start]); key != nil && isString {
		return string(key[1]) + text + string(key[1]), true
	}
	whole := at == span{0, len(f.src)}
	quoted := at.start > 0 && strings.ContainsRune(`"'`, rune(f.src[at.start-1]))
	if whole || quoted || !isString || plainScalar().MatchString(text) && !yamlWord().MatchString(text) {
		return text, true
	}
	// On a line of its own it may be a block scalar, where quotes are text.
	return "'" + text + "'", !f.startsLine(at.start)
}

// ReplaceText replaces each from by to in the literal text that v is made of: in strings, templates, heredocs and files.
func ReplaceText(v value.Value, from, to string) Change {
	var changes []Change
	for _, site := range textSites(v.Origin(), map[*value.Site]bool{}) {
		if source := site.Source(); from != "" && (strings.Contains(source, from) || strings.Contains(source, escape(from))) {
			changes = append(changes, changeAt(site, snippet{}, func(f *file) bool { return f.replaceText(site, from, to) }))
		}
	}
	return All(changes...)
}

// textSites returns the literals whose text is part of the text at a site.
func textSites(site *value.Site, seen map[*value.Site]bool) []*value.Site {
	if site == nil || seen[site] {
		return nil
	}
	seen[site] = true
	if _, isString := terraform.StringLiteral(site.Expr); isString && site.Literal() || site.Verbatim || quotedInDocument(site) {
		return []*value.Site{site}
	}
	switch e := site.Expr.(type) {
	case *hclsyntax.TemplateExpr:
	case *hclsyntax.FunctionCallExpr:
		if !slices.Contains([]string{"format", "trimspace", "chomp", "indent", "tostring", "base64encode"}, e.Name) {
			return nil
		}
	default:
		return nil
	}
	var sites []*value.Site
	for _, input := range site.Inputs {
		sites = append(sites, textSites(input.Origin(), seen)...)
	}
	return sites
}

func (f *file) replaceText(site *value.Site, from, to string) bool {
	at, spell := f.textAt(site)
	if inDocument := site.Expr == nil && at != (span{0, len(f.src)}); inDocument && special().MatchString(to) {
		return false
	}
	from, to = spell(from), spell(to)
	text := f.src
	if !site.Verbatim && site.Expr == nil {
		text = withoutInterpolations(f.src)
	}
	found := false
	for {
		i := strings.Index(string(text[at.start:at.end]), from)
		if i < 0 {
			return found
		}
		at.start += i + len(from)
		found = f.splice(at.start-len(from), at.start, to)
	}
}

// textAt returns the text of a literal without its quotes or markers, and how text is spelt there.
func (f *file) textAt(site *value.Site) (span, func(string) string) {
	at := spanOf(site.Range)
	if f.body == nil {
		switch {
		case site.Expr == nil:
			return at, func(s string) string { return s }
		case !f.parsed || site.Home.Standalone && !strings.HasSuffix(f.path, ".tfvars.json"):
			return at, escapeTemplate
		}
		return at, escape
	}
	tokens := f.tokensFrom(at.start)
	switch tokens[0].Type {
	case hclsyntax.TokenOQuote:
		return span{at.start + 1, at.end - 1}, escape
	case hclsyntax.TokenOHeredoc:
		return span{tokens[0].Range.End.Byte, f.lineStart(at.end)}, escapeTemplate
	case hclsyntax.TokenQuotedLit:
		return at, escape
	}
	return at, escapeTemplate
}

// isTemplateText reports whether an expression is text between the quotes or interpolations of a template.
func isTemplateText(expr hclsyntax.Expression) bool {
	literal, ok := expr.(*hclsyntax.LiteralValueExpr)
	return ok && literal.Val.Type() == cty.String
}

// renameInDocument renames a key of a YAML or JSON document, whose range may take in its quotes.
func (f *file) renameInDocument(at span, key string) bool {
	source := string(f.src[at.start:at.end])
	name := strings.Trim(source, `"'\`)
	start := at.start + strings.Index(source, name)
	text, ok := f.scalar(span{start, start + len(name)}, key, true)
	return ok && plainScalar().MatchString(name) && f.splice(start, start+len(name), text)
}
