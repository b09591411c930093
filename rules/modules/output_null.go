package modules

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

const clusterID = "cluster_id"

// need is a value that must not be null.
type need struct {
	value   value.Value
	holder  string
	symptom string
}

// nullIDs reports the places that need a name and are given the cluster_id of a call.
func nullIDs(m *model.Model, call *model.Installed) []analysis.Finding {
	isID := func(o *eval.Object, attribute string) bool { return o.Block == call.Block && attribute == clusterID }
	var findings []analysis.Finding
	for _, n := range slices.Concat(nameNeeds(m), templateNeeds(m)) {
		origin := n.value.Origin()
		if o, _ := eval.Referent(n.value, isID); o == nil || origin == nil {
			continue
		}
		findings = append(findings, analysis.Finding{
			Subject: call,
			Cause:   "null-id:" + n.holder,
			At:      n.value,
			Message: fmt.Sprintf("%s gives null for cluster_id except on Outposts, and %s needs the cluster's name, so Terraform will fail; read cluster_name", call, n.holder),
			Symptom: n.symptom,
			Related: []analysis.Note{{At: n.value.At(&value.Site{Range: n.value.Site().Range}), Text: "the name is needed here"}},
			Fix:     analysis.Safe("Read the outputs by their new names", renameStep(call.Module, origin.Range, clusterID, "cluster_name")),
		})
	}
	return findings
}

// nameNeeds returns the arguments that take the name of a cluster.
func nameNeeds(m *model.Model) []need {
	var needs []need
	add := func(o *eval.Object, argument string, values ...value.Value) {
		for _, v := range values {
			if v.Written() && o.Exists == value.Yes {
				needs = append(needs, need{v, blockName(o.Block), fmt.Sprintf("The argument %q is required, but no definition was found", argument)})
			}
		}
	}
	for _, o := range m.Config.Objects(m.Config.Types()...) {
		add(o, "cluster_name", o.Args.Get("cluster_name"))
	}
	for _, call := range m.InstalledModules() {
		add(call.Object, "cluster_name", call.Args.Get("cluster_name"))
	}
	for _, o := range m.Config.Objects("data.aws_eks_cluster", "data.aws_eks_cluster_auth") {
		add(o, "name", o.Args.Get("name"))
	}
	for _, o := range m.Config.Objects("helm_release") {
		for _, set := range o.Args.Blocks("set") {
			if set.Get("name").HasSuffix("clusterName") == value.Yes {
				add(o, "value", set.Get("value"))
			}
		}
	}
	for _, o := range m.Config.Providers() {
		add(o, "args", model.Connection(eval.Provider{Config: o}).Block("exec").Get("args").Elements()...)
	}
	return needs
}

// templateNeeds returns what the string templates that Terraform certainly evaluates put into their text.
func templateNeeds(m *model.Model) []need {
	var needs []need
	for _, module := range m.Config.Modules() {
		for _, u := range slices.Concat(usesIn(module, "${", use.interpolated), usesIn(module, "templatefile", use.rendersFile)) {
			for _, part := range module.Scope().Eval(u.expr).Parts() {
				if len(part.Refs()) > 0 && u.fails() == value.Yes && u.hasInstance() {
					site := module.Site(u.expr)
					site.From = part.Site()
					needs = append(needs, need{part.At(site), u.holder(), "Invalid template interpolation value: The expression result is null"})
				}
			}
		}
	}
	return needs
}

// interpolated reports whether the expression is a reference or a selection that stands in a string template.
func (u use) interpolated() bool {
	_, inTemplate := u.around[len(u.around)-1].(*hclsyntax.TemplateExpr)
	return inTemplate && stepsOf(u.expr) != nil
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
