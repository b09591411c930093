package usage

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Need is a value that must not be null.
type Need struct {
	Value value.Value
	// Holder is the block or the local that needs it, and Symptom what Terraform says of a null there.
	Holder, Symptom string
}

// textBuilders are the ways of building text that refuse a null. Code without the word has none of that kind.
var textBuilders = []struct {
	word    string
	takes   func(use) bool
	symptom string
}{
	{"${", use.interpolated, nullInTemplate},
	{"templatefile", use.rendersFile, nullInTemplate},
	{"format(", use.formatted, "null value cannot be formatted"},
	{"join(", use.joined, "cannot concatenate null values"},
}

const nullInTemplate = "Invalid template interpolation value: The expression result is null"

// TextNeeds returns the attributes from which Terraform certainly builds text.
func TextNeeds(config *eval.Config) []Need {
	var needs []Need
	for _, module := range config.Modules() {
		for _, builder := range textBuilders {
			for _, u := range usesAmong(module, partsWith(module, builder.word), builder.takes) {
				needs = append(needs, u.needs(builder.symptom)...)
			}
		}
	}
	return needs
}

func (u use) needs(symptom string) []Need {
	var needs []Need
	for _, part := range u.module.Scope().Eval(u.expr).Parts() {
		if len(part.Refs()) > 0 && u.fails() == value.Yes && u.hasInstance() {
			site := u.module.Site(u.expr)
			site.From = part.Site()
			needs = append(needs, Need{part.At(site), u.holder(), symptom})
		}
	}
	return needs
}

// interpolated reports whether the expression is a reference or a selection that stands in a string template.
func (u use) interpolated() bool {
	_, inTemplate := u.parent().(*hclsyntax.TemplateExpr)
	return inTemplate && stepsOf(u.expr) != nil
}

// formatted is interpolated for an argument of format, whose verb v alone takes a null.
func (u use) formatted() bool {
	call, ok := u.parent().(*hclsyntax.FunctionCallExpr)
	if !ok || call.Name != "format" || stepsOf(u.expr) == nil {
		return false
	}
	pattern, literal := terraform.StringLiteral(call.Args[0])
	return literal && !anyValueVerb().MatchString(pattern)
}

var anyValueVerb = lazy.Regexp(`%[^a-z%]*v`)

// joined is interpolated for an element of a list that is written as an argument of join.
func (u use) joined() bool {
	if _, inList := u.parent().(*hclsyntax.TupleConsExpr); !inList || stepsOf(u.expr) == nil {
		return false
	}
	call, ok := u.around[len(u.around)-2].(*hclsyntax.FunctionCallExpr)
	return ok && call.Name == "join"
}

func (u use) rendersFile() bool {
	call, ok := u.expr.(*hclsyntax.FunctionCallExpr)
	return ok && call.Name == "templatefile"
}

// hasInstance reports whether the block that holds the expression is certainly evaluated.
func (u use) hasInstance() bool {
	block, ok := u.around[0].(*hclsyntax.Block)
	if !ok || block.Type == "output" || block.Type == "provider" {
		return u.module.Call == nil || u.module.Call.Exists == value.Yes
	}
	return u.module.Written(block)[0].Exists == value.Yes
}
