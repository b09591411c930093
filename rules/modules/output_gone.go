package modules

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model/contract"
	"github.com/ekscheck/ekscheck/internal/model/usage"
	"github.com/ekscheck/ekscheck/internal/value"
)

// An output that is gone hides which role or cluster the code means.
var outputGone = &analysis.Rule{
	ID: "module-output-gone", Severity: analysis.Error, Run: checkOutputGone,
	Masks: slices.Concat(behindInputs, []string{"k8s-*", "provider-*"}),
}

func checkOutputGone(p *analysis.Pass) {
	outputs := usage.NewOutputs(p.EKS.Config)
	for _, call := range contract.Blocks(p.EKS) {
		// Outputs that suit the major which the call was written for are not the fault: the missing pin is.
		call = call.Intended()
		var findings []analysis.Finding
		for _, read := range call.GoneOutputs(outputs) {
			findings = append(findings, goneOutput(call, read))
		}
		for _, id := range call.NullIDs(outputs) {
			findings = append(findings, nullID(call, id))
		}
		for i, finding := range findings {
			if i == 0 {
				finding.Related = append(finding.Related, chosenHere(call)...)
			}
			p.Report(finding)
		}
	}
}

func goneOutput(call contract.Call, read contract.GoneOutput) analysis.Finding {
	finding := analysis.Finding{
		Subject: call,
		Cause:   read.Output + ":" + read.Holder,
		At:      read.At,
		Symptom: fmt.Sprintf("This object does not have an attribute named %q", read.Output),
	}
	advice := "it has no successor, so find the value elsewhere"
	if read.Successor != "" {
		advice, finding.Fix = "read "+read.Successor, readSuccessor(read.Rename(), read.Elsewhere)
	}
	finding.Message = fmt.Sprintf("%s no longer has the output %s, so every plan will fail; %s", call, read.Output, advice)
	return finding
}

func nullID(call contract.Call, id contract.NullID) analysis.Finding {
	return analysis.Finding{
		Subject: call,
		Cause:   "null-id:" + id.Holder,
		At:      id.Value,
		Message: fmt.Sprintf("%s gives null for %s except on Outposts, and %s needs the cluster's name, so Terraform will fail; read %s", call, id.Output, id.Holder, id.Successor),
		Symptom: id.Symptom,
		Related: []analysis.Note{{At: value.Place(id.Value.Site().Range), Text: "the name is needed here"}},
		Fix:     readSuccessor(id.Rename(), id.Elsewhere),
	}
}

func readSuccessor(rename edit.Change, elsewhere bool) *analysis.Fix {
	fix := analysis.Safe("Read the outputs by their new names", rename)
	if elsewhere {
		fix.Effect = "whatever else passes a value here must have the attribute under its new name too"
	}
	return fix
}
