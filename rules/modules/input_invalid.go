package modules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model/contract"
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
	// repair is nil when there is none.
	repair *analysis.Fix
}

func checkInputInvalid(p *analysis.Pass) {
	for _, call := range contract.Calls(p.EKS) {
		var refusals []refusal
		for _, input := range call.UnknownInputs() {
			refusals = append(refusals, refuseInput(input))
		}
		for _, list := range call.MisplacedLists() {
			refusals = append(refusals, refuseList(list))
		}
		if len(refusals) > 0 {
			reportRefusals(p, call, refusals)
		}
	}
}

func reportRefusals(p *analysis.Pass, call contract.Call, refusals []refusal) {
	var advice []string
	var repairs []*analysis.Fix
	for _, r := range refusals {
		advice, repairs = append(advice, r.advice), append(repairs, r.repair)
	}
	pinned, repaired := pinOlderMajor(call), joined(repairs)
	for i, r := range refusals {
		finding := analysis.Finding{Subject: call, Cause: r.cause, At: r.at, Symptom: r.symptom, Message: refusalMessage(call, r.advice), Fix: pinned}
		if r.repair != nil {
			finding.Fix = cmp.Or(pinned, repaired)
		}
		// The first speaks for the call, and the others become its related places.
		if i == 0 {
			finding.Message, finding.Related = refusalMessage(call, advice...), chosenHere(call)
		}
		p.Report(finding)
	}
}

func refusalMessage(call contract.Call, advice ...string) string {
	refused := "an input"
	if len(advice) > 1 {
		refused = fmt.Sprintf("%d inputs", len(advice))
	}
	return fmt.Sprintf("%s refuses %s, so every plan will fail: %s", call, refused, strings.Join(advice, "; "))
}

func chosenHere(call contract.Call) []analysis.Note {
	return []analysis.Note{{At: call.Choice(), Text: "this chooses the module's release"}}
}

func refuseInput(input contract.UnknownInput) refusal {
	rename := analysis.Safe("Give the inputs their new names", input.Rename())
	if successor := input.Successor; successor.Note != "" {
		rename.Effect = "in " + successor.Name + ", " + successor.Note
	}
	return refusal{
		cause: "unknown:" + input.Name, at: input.At, advice: adviceOn(input), repair: ifPossible(rename),
		symptom: fmt.Sprintf("An argument named %q is not expected here", input.Name),
	}
}

func adviceOn(input contract.UnknownInput) string {
	note := ""
	if input.Successor.Note != "" {
		note = " (" + input.Successor.Note + ")"
	}
	switch {
	case input.Successor.Name != "":
		return fmt.Sprintf("rename %s to %s%s", input.Name, input.Successor.Name, note)
	case input.Arrives != nil:
		return fmt.Sprintf("%s needs release %s", input.Name, input.Arrives)
	case input.Removed:
		return fmt.Sprintf("%s has no successor%s", input.Name, note)
	case input.Resembles() != "":
		return fmt.Sprintf("%s is no input, but %s is", input.Name, input.Resembles())
	}
	return input.Name + " is no input of any release"
}

func refuseList(list contract.MisplacedList) refusal {
	wanted := "an object"
	if list.WantsMap {
		wanted = "a map"
	}
	return refusal{
		cause: "list:" + list.Path, at: list.Value, advice: fmt.Sprintf("%s must be %s, not a list", list.Path, wanted),
		symptom: fmt.Sprintf("Invalid value for input variable: %s required", list.Wanted),
		repair:  ifPossible(analysis.Unsafe("Turn the lists into maps", "what the module keys by them gets new addresses", list.ToMap())),
	}
}
