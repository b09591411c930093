package awsauth

import (
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// templateFlaws returns the mistakes in the use of the template_file data sources that text comes from.
func templateFlaws(text value.Value) []Flaw {
	var flaws []Flaw
	for _, ref := range text.Mentions() {
		template, _ := ref.Target.(*eval.Object)
		switch {
		case template == nil || template.Type != "data.template_file":
		case ref.Attr() == "" && value.Same(text, template.Attribute(nil)):
			return []Flaw{{Kind: NotText, At: text, Repair: edit.Wrap(text.Site(), "", ".rendered")}}
		case ref.Attr() == "template" && text.Contains("${") == value.Yes:
			return []Flaw{{Kind: Unrendered, At: text, Repair: render(text.Site())}}
		case len(flaws) == 0:
			flaws = unescaped(template)
		}
	}
	return flaws
}

// render turns the .template behind a site into .rendered.
func render(site *value.Site) edit.Change {
	for ; site != nil; site = site.From {
		if source, ok := strings.CutSuffix(site.Source(), ".template"); ok {
			return edit.Replace(site, source+".rendered")
		}
	}
	return edit.Change{}
}

// unescaped finds the variables of an inline template that Terraform takes for references of its own.
func unescaped(template *eval.Object) []Flaw {
	text := template.Args.Get("template")
	if !text.Written() || text.Site().Expr == nil {
		return nil
	}
	var flaw Flaw
	var escapes []edit.Change
	for _, traversal := range text.Site().Expr.Variables() {
		if len(traversal) > 1 || template.Args.Get("vars", traversal.RootName()).Unset() {
			continue
		}
		at := textAt(&value.Site{Range: traversal.SourceRange(), Home: text.Site().Home})
		flaw = Flaw{Kind: Unescaped, At: text, Name: value.NewString(traversal.RootName())}
		escapes = append(escapes, at.replaceBefore("${", "$${"))
	}
	if flaw.Repair = edit.All(escapes...); len(escapes) == 0 {
		return nil
	}
	return []Flaw{flaw}
}
