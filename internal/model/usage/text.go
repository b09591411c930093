package modules

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// need is a value that must not be null.
type need struct {
	value   value.Value
	holder  string
	symptom string
}

// nullIDs reports the places that need a name and are given the cluster_id of a call.
func nullIDs(m *model.Model, call *model.Installed) []analysis.Finding {
	isID := func(o *eval.Object, attribute string) bool {
		return o.Block == call.Block && attribute == model.ClusterIDOutput
	}
	var findings []analysis.Finding
	for _, n := range slices.Concat(nameNeeds(m), textNeeds(m)) {
		origin := n.value.Origin()
		if o, _ := eval.Referent(n.value, isID); o == nil || origin == nil || model.FromClusterLookup(n.value) {
			continue
		}
		findings = append(findings, analysis.Finding{
			Subject: call,
			Cause:   "null-id:" + n.holder,
			At:      n.value,
			Message: fmt.Sprintf("%s gives null for cluster_id except on Outposts, and %s needs the cluster's name, so Terraform will fail; read cluster_name", call, n.holder),
			Symptom: n.symptom,
			Related: []analysis.Note{{At: n.value.At(&value.Site{Range: n.value.Site().Range}), Text: "the name is needed here"}},
			Fix:     analysis.Safe(readNewNames, renameStep(call.Module, origin.Range, model.ClusterIDOutput, model.ClusterNameOutput)),
		})
	}
	return findings
}

func nameNeeds(m *model.Model) []need {
	var needs []need
	for _, argument := range m.ClusterNameArguments() {
		symptom := fmt.Sprintf("The argument %q is required, but no definition was found", argument.Name)
		needs = append(needs, need{argument.Value, terraform.Address(argument.Of.Block), symptom})
	}
	return needs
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

// textNeeds returns the attributes from which Terraform certainly builds text.
func textNeeds(m *model.Model) []need {
	var needs []need
	for _, module := range m.Config.Modules() {
		for _, builder := range textBuilders {
			for _, u := range usesIn(module, builder.word, builder.takes) {
				needs = append(needs, u.needs(builder.symptom)...)
			}
		}
	}
	return needs
}

func (u use) needs(symptom string) []need {
	var needs []need
	for _, part := range u.module.Scope().Eval(u.expr).Parts() {
		if len(part.Refs()) > 0 && u.fails() == value.Yes && u.hasInstance() {
			site := u.module.Site(u.expr)
			site.From = part.Site()
			needs = append(needs, need{part.At(site), u.holder(), symptom})
		}
	}
	return needs
}

// interpolated reports whether the expression is a reference or a selection that stands in a string template.
func (u use) interpolated() bool {
	_, inTemplate := u.around[len(u.around)-1].(*hclsyntax.TemplateExpr)
	return inTemplate && stepsOf(u.expr) != nil
}

// formatted is interpolated for an argument of format, whose verb v alone takes a null.
func (u use) formatted() bool {
	call, ok := u.around[len(u.around)-1].(*hclsyntax.FunctionCallExpr)
	if !ok || call.Name != "format" || stepsOf(u.expr) == nil {
		return false
	}
	pattern, literal := terraform.StringLiteral(call.Args[0])
	return literal && !anyValueVerb().MatchString(pattern)
}

var anyValueVerb = lazy.Regexp(`%[^a-z%]*v`)

// joined is interpolated for an element of a list that is written as an argument of join.
func (u use) joined() bool {
	if _, inList := u.around[len(u.around)-1].(*hclsyntax.TupleConsExpr); !inList || stepsOf(u.expr) == nil {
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
