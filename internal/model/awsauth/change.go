package awsauth

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// interpolation matches a YAML scalar that is one expression.
var interpolation = lazy.Regexp(`^\$\{([^{}]*)\}$`)

// Wrap writes code around the expression that gives a field.
func Wrap(v value.Value, before, after string) edit.Change {
	if passed := templateVariable(v.Site()); passed != nil {
		return edit.Wrap(passed, before, after)
	}
	p := textAt(v.Site())
	if at := interpolation().FindStringSubmatchIndex(p.String()); at != nil {
		return edit.All(p.insert(p.start+at[2], before), p.insert(p.start+at[3], after))
	}
	return edit.Wrap(v.Site(), before, after)
}

// ReplaceText replaces a part of the literal text of a field.
func ReplaceText(v value.Value, from, to string) edit.Change {
	p := textAt(v.Site())
	if at := strings.Index(p.String(), from); from != "" && at >= 0 && inText(v) {
		return p.replace(p.start+at, p.start+at+len(from), to)
	}
	return edit.ReplaceText(v, from, to)
}

// SetCode gives a field the value of an expression of a module.
func SetCode(v value.Value, code string, module *eval.Module) edit.Change {
	site := v.Site()
	if passed := templateVariable(site); passed != nil && code != "" {
		return edit.Replace(passed, code).In(module)
	}
	if code == "" || site == nil || site.Expr != nil {
		return edit.Set(v, code).In(module)
	}
	p := textAt(site)
	switch at := interpolation().FindStringSubmatchIndex(p.String()); {
	case !canRefer(site, module):
	case at != nil:
		return p.replace(p.start+at[2], p.start+at[3], code)
	case site.Verbatim:
		return p.replace(p.start, p.end, "${"+code+"}")
	}
	return edit.Change{}
}

// templateVariable returns the entry among the variables of a template that a placeholder reads, or nil.
func templateVariable(site *value.Site) *value.Site {
	if site == nil || site.Home == nil || !site.Home.Standalone {
		return nil
	}
	for site != nil && (site.Expr == nil || site.Key == nil) {
		site = site.From
	}
	return site
}

// canRefer reports whether the text at a site is a template of the module.
func canRefer(site *value.Site, module *eval.Module) bool {
	return site.Home != nil && !site.Home.Standalone && site.Home.Module == module.Address() && !strings.HasSuffix(site.Range.Filename, ".json")
}

// SetUsername gives the mapping a user name.
func (m Mapping) SetUsername(name string) edit.Change {
	switch {
	case !inText(m.Item):
		return edit.Set(m.Username, edit.Quote(name))
	case !m.Username.Written():
		return m.addField("username: " + name)
	}
	p := textAt(m.Username.Site())
	if _, block := textAt(m.Item.Origin()).indent(); block && m.Username.Site().Verbatim && p.start < p.end {
		return p.replace(p.start, p.end, name)
	}
	return edit.SetString(m.Username, name)
}

// AddGroups puts the mapping in more groups.
func (m Mapping) AddGroups(groups ...string) edit.Change {
	if !inText(m.Item) || m.Groups.Written() && !inText(m.Groups) {
		return edit.Append(m.Groups, quoted(groups)...)
	}
	if !m.Groups.Written() {
		return m.addField(append([]string{"groups:"}, bullets("  ", groups)...)...)
	}
	p := textAt(m.Groups.Origin())
	inside, flow := strings.CutSuffix(p.String(), "]")
	if !flow {
		return p.addLines(p.end, bullets("", groups)...)
	}
	inside, added := strings.TrimRight(inside, " \t\r\n,"), strings.Join(quoted(groups), ", ")
	if inside != "[" {
		added = ", " + added
	}
	return p.insert(p.start+len(inside), added)
}

func (m Mapping) addField(lines ...string) edit.Change {
	p := textAt(m.Item.Origin())
	arn := textAt(m.ARN.Site())
	if arn.path == p.path && arn.start >= p.start && arn.end <= p.end {
		return p.addLines(arn.end, lines...)
	}
	return p.addLines(p.end, lines...)
}

// Add appends a mapping whose ARN is an expression of the list's module.
func (l List) Add(arnCode, username string, groups []string) edit.Change {
	if arnCode == "" {
		return edit.Change{}
	}
	if !l.Items.Written() || !inText(l.Items) {
		object := "{\nrolearn = " + arnCode + "\nusername = " + edit.Quote(username) + "\ngroups = [" + strings.Join(quoted(groups), ", ") + "]\n}"
		return edit.AppendOrConcat(l.encoded(), object, l.module)
	}
	if !canRefer(l.Items.Origin(), l.module) {
		return edit.Change{}
	}
	p := textAt(l.Items.Origin())
	lines := []string{"- rolearn: ${" + arnCode + "}", "  username: " + username, "  groups:"}
	return p.addLines(p.end, append(lines, bullets("    ", groups)...)...)
}

// encoded returns the items as read from the argument of the yamlencode or jsonencode that they pass through.
func (l List) encoded() value.Value {
	if origin := l.Text.Origin(); origin != nil && strings.HasSuffix(origin.Function(), "encode") {
		if call, ok := origin.Expr.(*hclsyntax.FunctionCallExpr); ok && len(call.Args) == 1 {
			return l.Items.At(&value.Site{Range: call.Args[0].Range(), Home: origin.Home, Expr: call.Args[0], From: l.Items.Site()})
		}
	}
	return l.Items
}

func quoted(texts []string) []string {
	codes := make([]string, len(texts))
	for i, text := range texts {
		codes[i] = edit.Quote(text)
	}
	return codes
}

func bullets(indent string, texts []string) []string {
	lines := make([]string, len(texts))
	for i, text := range texts {
		lines[i] = indent + "- " + text
	}
	return lines
}
