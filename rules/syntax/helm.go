package syntax

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

var helmSyntax = &analysis.Rule{ID: "provider-helm-syntax", Severity: analysis.Error, Run: checkHelmSyntax}

// setting is a block of version 2 of the Helm provider that version 3 turned into an argument.
type setting struct {
	block, argument string
	// repeated is true when the argument is a list.
	repeated bool
	// inner is a setting inside this one, if it has one.
	inner string
}

var (
	providerSettings = []setting{
		{block: "kubernetes", argument: "kubernetes", inner: "exec"},
		{block: "registry", argument: "registries", repeated: true},
		{block: "experiments", argument: "experiments"},
	}
	releaseSettings = []setting{
		{block: "set", argument: "set", repeated: true},
		{block: "set_list", argument: "set_list", repeated: true},
		{block: "set_sensitive", argument: "set_sensitive", repeated: true},
		{block: "postrender", argument: "postrender"},
	}
)

func (d declaration) helmSettings() []setting {
	switch name := d.resourceType(); {
	case d.Type == "provider" && slices.Equal(d.Labels, []string{"helm"}) && d.from("helm"):
		return providerSettings
	case (name == "helm_release" || name == "helm_template") && d.from("helm"):
		return releaseSettings
	}
	return nil
}

// misfit is a setting that is written for the other major version.
type misfit struct {
	name   string
	at     hcl.Range
	change edit.Change
}

func checkHelmSyntax(p *analysis.Pass) {
	users := slices.DeleteFunc(declarations(p), func(d declaration) bool { return d.helmSettings() == nil })
	if len(users) == 0 {
		return
	}
	major, known := helmMajorOf(p)
	if !known {
		return
	}
	for _, d := range users {
		find, title := d.blocksFor3, "Write the settings as arguments"
		if major.number == 2 {
			find, title = d.argumentsFor2, "Write the settings as blocks"
		}
		misfits, fix := find(d.Body, d.helmSettings()), analysis.Safe(title)
		for _, m := range misfits {
			fix.Changes = append(fix.Changes, m.change)
		}
		for _, m := range misfits {
			d.report(p, major.finding(d, m, fix))
		}
	}
}

func (d declaration) blocksFor3(body *hclsyntax.Body, settings []setting) []misfit {
	var misfits []misfit
	for _, s := range settings {
		if blocks := blocksOf(body, s.block); len(blocks) > 0 {
			misfits = append(misfits, misfit{s.block, blocks[0].DefRange(), d.asArgument(body, blocks, s)})
		}
	}
	return misfits
}

func (d declaration) argumentsFor2(body *hclsyntax.Body, settings []setting) []misfit {
	var misfits []misfit
	for _, s := range settings {
		for _, name := range slices.Compact([]string{s.argument, s.block}) {
			if argument := body.Attributes[name]; argument != nil {
				misfits = append(misfits, misfit{name, argument.NameRange, d.asBlocks(argument, s.block, s.inner)})
			}
		}
		if blocks := blocksOf(body, s.block); len(blocks) > 0 && s.inner != "" {
			misfits = append(misfits, d.argumentsFor2(bodyOf(blocks[0]), []setting{{block: s.inner, argument: s.inner}})...)
		}
	}
	return misfits
}

func (h helmMajor) finding(d declaration, m misfit, fix *analysis.Fix) analysis.Finding {
	f := analysis.Finding{
		Cause: fmt.Sprintf("helm-%d:%s", h.number, m.name), At: value.Place(m.at), Fix: fix,
		Related: []analysis.Note{{At: h.reason, Text: fmt.Sprintf("this gives version %d of the Helm provider", h.number)}},
		Symptom: fmt.Sprintf("Blocks of type %q are not expected here", m.name),
	}
	switch {
	case h.number == 2:
		f.Message = fmt.Sprintf("%s assigns %s with =, but the root uses version 2 of the Helm provider, where it is a block, so every plan will fail; write it as a block, or move to version 3", d.name(), m.name)
		f.Symptom = fmt.Sprintf("An argument named %q is not expected here", m.name)
	case h.settled:
		f.Message = fmt.Sprintf("%s has a %s block, but the root uses version 3 of the Helm provider, where it is an argument, so every plan will fail; assign it with =, or stay on version 2", d.name(), m.name)
	default:
		f.Severity = analysis.Warning
		f.Message = fmt.Sprintf("%s has a %s block, but nothing keeps the Helm provider at version 2, so a fresh terraform init installs version 3, which refuses it; assign it with =, or pin the provider", d.name(), m.name)
	}
	return f
}
