package modules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/nearest"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

var inputInvalid = &analysis.Rule{ID: "module-input-invalid", Severity: analysis.Error, Masks: behindInputs, Run: checkInputInvalid}

// behindInputs are the rules that judge what a module is given, which they cannot do well for an input that it refuses.
var behindInputs = []string{
	"access-*", "addon-*", "aws-auth-*", "change-*", "cluster-*", "controller-*", "irsa-*", "network-*", "node-*",
	"pod-identity-*", "storage-*", "version-*", "module-input-invalid", "module-key-ignored",
}

// refusal is an input, or a part of one, that a release does not accept.
type refusal struct {
	cause string
	at    value.Value
	// advice names it and says what to do.
	advice, symptom string
	repair
}

func checkInputInvalid(p *analysis.Pass) {
	for _, call := range p.EKS.InstalledModules() {
		refusals := refusalsOf(p.EKS, call)
		if len(refusals) == 0 {
			continue
		}
		pin, repairs := pinOlderMajor(p.EKS, call), repairInputs(refusals)
		for i, r := range refusals {
			finding := analysis.Finding{Subject: call, Cause: r.cause, At: r.at, Symptom: r.symptom, Message: refusalMessage(call, refusals[i:i+1]), Fix: pin}
			if pin == nil && r.possible() {
				finding.Fix = repairs
			}
			// The first speaks for the call, and the others become its related places.
			if i == 0 {
				finding.Message, finding.Related = refusalMessage(call, refusals), chosenHere(call)
			}
			p.Report(finding)
		}
	}
}

func refusalMessage(call *model.Installed, refusals []refusal) string {
	if len(refusals) == 1 {
		return fmt.Sprintf("%s refuses an input, so every plan will fail: %s", call, refusals[0].advice)
	}
	advice := make([]string, len(refusals))
	for i, r := range refusals {
		advice[i] = r.advice
	}
	return fmt.Sprintf("%s refuses %d inputs, so every plan will fail: %s", call, len(refusals), strings.Join(advice, "; "))
}

func chosenHere(call *model.Installed) []analysis.Note {
	return []analysis.Note{{At: call.Choice(), Text: "this chooses the module's release"}}
}

func refusalsOf(m *model.Model, call *model.Installed) []refusal {
	if !call.HasFolder {
		return nil
	}
	return append(unknownInputs(call), misplacedLists(m, call)...)
}

func unknownInputs(call *model.Installed) []refusal {
	var found []refusal
	for _, argument := range terraform.Arguments(call.Block.Body) {
		name := argument.Name
		if _, declared := call.Interface.Input(name); declared || slices.Contains(model.MetaArguments, name) {
			continue
		}
		span, seen := call.Release.Module().EverInput(call.Source.Subdir, name)
		successor := call.Interface.InputSuccessor(name)
		if !seen && successor.Name == "" && call.Release.PastFacts && !inPredecessor(call, name) {
			continue // It may be newer than the facts.
		}
		found = append(found, refusal{
			cause:   "unknown:" + name,
			at:      value.Place(argument.NameRange),
			advice:  adviceOnInput(call, name, successor, span, seen),
			symptom: fmt.Sprintf("An argument named %q is not expected here", name),
			repair:  rename(call, name, successor),
		})
	}
	return found
}

// inPredecessor reports whether the input belonged to the call's submodule under its earlier name.
func inPredecessor(call *model.Installed, name string) bool {
	earlier, renamed := call.Interface.EarlierFolder()
	_, seen := call.Release.Module().EverInput(earlier, name)
	return renamed && seen
}

func adviceOnInput(call *model.Installed, name string, successor facts.Successor, span facts.Span, seen bool) string {
	note := ""
	if successor.Note != "" {
		note = " (" + successor.Note + ")"
	}
	switch {
	case successor.Name != "":
		return fmt.Sprintf("rename %s to %s%s", name, successor.Name, note)
	case seen && call.Release.Version.Compare(span.First) < 0:
		return fmt.Sprintf("%s needs release %s", name, span.First)
	case seen || inPredecessor(call, name):
		return fmt.Sprintf("%s has no successor%s", name, note)
	}
	var names []string
	for _, input := range call.Interface.Inputs() {
		names = append(names, input.Name)
	}
	if meant := nearest.Typo(name, names); meant != "" {
		return fmt.Sprintf("%s is no input, but %s is", name, meant)
	}
	return name + " is no input of any release"
}
