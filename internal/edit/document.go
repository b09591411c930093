package edit

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// plainString matches a string that reads the same in HCL as in JSON or YAML that is written in a heredoc.
var plainString = lazy.Regexp(`^"([^"\\$%]|\$\{[\w.]+\})*"$`)

var interpolation = lazy.Regexp(`\$\{[^}\n]*\}`)

// withoutInterpolations returns src with its interpolations blanked out.
func withoutInterpolations(src []byte) []byte {
	return interpolation().ReplaceAllFunc(src, func(code []byte) []byte { return make([]byte, len(code)) })
}

// around returns the code at a site with a number of bytes on each side, or "" at the edge of a file.
func around(site *value.Site, before, after int) string {
	wider := value.Site{Range: site.Range, Home: site.Home}
	wider.Range.Start.Byte -= before
	wider.Range.End.Byte += after
	if site.Home == nil || wider.Range.Start.Byte < 0 || wider.Range.End.Byte > len(site.Home.Read(site.Range.Filename)) {
		return ""
	}
	return wider.Source()
}

// quotedInDocument reports whether a site is a string of a document, between bare quotes. Those rule out a document
// that is itself inside quotes.
func quotedInDocument(site *value.Site) bool {
	if site == nil || site.Expr != nil || site.Gap != nil {
		return false
	}
	code := around(site, 2, 1)
	return code != "" && code[0] != '\\' && code[1:] == `"`+site.Source()+`"`
}

// jsonObject matches an object whose keys are in bare quotes.
var jsonObject = lazy.Regexp(`(?s)^\{\s*".*\}$`)

// inDocument reports whether v is written in a JSON or YAML document, rather than in code.
func inDocument(v value.Value) bool {
	origin := v.Origin()
	return origin != nil && origin.Expr == nil && origin.Block == nil && origin.Gap == nil
}

// extendDocument adds plain strings after the last element of a JSON list, or makes a list of a lone string.
func extendDocument(v value.Value, codes []string) Change {
	elements := v.Elements()
	if len(elements) == 0 || slices.ContainsFunc(codes, func(code string) bool { return !plainString().MatchString(code) }) {
		return Change{}
	}
	last := elements[len(elements)-1].Origin()
	if !quotedInDocument(last) {
		return Change{}
	}
	added := ", " + strings.Join(codes, ", ")
	return changeAt(last, expression("[null"+added+"]", nil), func(f *file) bool {
		start, end := last.Range.Start.Byte-1, last.Range.End.Byte+1
		if v.Kind() == value.List {
			return strings.HasPrefix(strings.TrimSpace(string(f.src[end:])), "]") && f.splice(end, end, added)
		}
		return f.splice(start, start, "[") && f.splice(end, end, added+"]")
	})
}

// ExtendJSON adds an object, written as JSON, to a list of objects in a heredoc or a file. A lone one becomes a list.
func ExtendJSON(v value.Value, object string) Change {
	elements := v.Elements()
	if !inDocument(v) || len(elements) == 0 || !inDocument(elements[len(elements)-1]) {
		return Change{}
	}
	last := elements[len(elements)-1].Origin()
	return changeAt(last, snippet{}, func(f *file) bool {
		at := spanOf(last.Range)
		if !jsonObject().Match(f.src[at.start:at.end]) {
			return false
		}
		added := ", " + strings.Join(strings.Fields(object), " ")
		if indent := "\n" + f.indentAt(at.start); f.startsLine(at.start) {
			added = "," + indent + strings.ReplaceAll(object, "\n", indent)
		}
		if v.Kind() == value.List {
			return f.splice(at.end, at.end, added)
		}
		return f.splice(at.start, at.start, "[") && f.splice(at.end, at.end, added+"]")
	})
}

// Enquote puts quotes around the interpolation that is the whole of v in a heredoc or a template file.
func Enquote(v value.Value) Change {
	site := v.Site()
	return changeAt(site, snippet{}, func(f *file) bool {
		start, end := site.Range.Start.Byte-len("${"), site.Range.End.Byte+len("}")
		bare := strings.TrimLeft(around(site, len(" ${"), len("}")), " \t:") == "${"+site.Source()+"}"
		if bare && f.body != nil && f.tokensFrom(start - 1)[0].Type == hclsyntax.TokenQuotedLit {
			return false // The quotes would end the string around it.
		}
		return bare && f.splice(start, start, `"`) && f.splice(end, end, `"`)
	})
}

// InCode returns the last place in Terraform code that the value at a site passed through. What a template file
// interpolates is changed there, where the template is given it.
func InCode(site *value.Site) *value.Site {
	for site != nil && site.From != nil && (site.Expr == nil || site.Home.Standalone) {
		site = site.From
	}
	return site
}
