package modules

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

// An output that is gone hides which role or cluster the code means.
var outputGone = &analysis.Rule{
	ID: "module-output-gone", Severity: analysis.Error, Run: checkOutputGone,
	Masks: slices.Concat(behindInputs, []string{"k8s-*", "provider-*"}),
}

const readNewNames = "Read the outputs by their new names"

func checkOutputGone(p *analysis.Pass) {
	seen, mentions := map[*hclsyntax.Block]bool{}, map[*eval.Module]map[string][]mention{}
	for _, call := range p.EKS.InstalledModules() {
		if !call.HasFolder || seen[call.Block] {
			continue
		}
		seen[call.Block] = true
		// Outputs that suit the major which the call was written for are not the fault: the missing pin is.
		if pinOlderMajor(p.EKS, call) != nil {
			call = writtenFor(p.EKS, call)
		}
		if mentions[call.Module] == nil {
			mentions[call.Module] = mentionsIn(call.Module)
		}
		readers := doubtfulReaders(call, mentions[call.Module][call.Label()])
		reads := outputReads(call, readers)
		if passedWhole(call, readers) {
			reads = append(reads, indirectReads(p.EKS, call)...)
		}
		findings := goneOutputs(call, reads)
		if call.HasNullID() && slices.ContainsFunc(reads, func(r outputRead) bool { return r.name == model.ClusterIDOutput && !r.isRootOutput() }) {
			findings = append(findings, nullIDs(p.EKS, call)...)
		}
		for i, finding := range findings {
			if i == 0 {
				finding.Related = append(finding.Related, chosenHere(call)...)
			}
			p.Report(finding)
		}
	}
}

func goneOutputs(call *model.Installed, reads []outputRead) []analysis.Finding {
	var findings []analysis.Finding
	for _, read := range reads {
		if !isGone(call, read.name) || read.fails() == value.No {
			continue
		}
		finding := analysis.Finding{Subject: call, Cause: read.name + ":" + read.holder(), At: value.Place(read.expr.Range())}
		advice := "it has no successor, so find the value elsewhere"
		if successor, ok := call.Interface.OutputSuccessor(read.name); ok {
			advice = "read " + successor
			finding.Fix = analysis.Safe(readNewNames, renameStep(read.module, read.at, read.name, successor))
			if read.module != call.Module {
				finding.Fix.Effect = "whatever else passes a value here must have the attribute under its new name too"
			}
		}
		finding.Message = fmt.Sprintf("%s no longer has the output %s, so every plan will fail; %s", call, read.name, advice)
		finding.Symptom = fmt.Sprintf("This object does not have an attribute named %q", read.name)
		findings = append(findings, finding)
	}
	return findings
}

func isGone(call *model.Installed, output string) bool {
	return !call.Interface.HasOutput(output) && hadOutput(call, output)
}

// hadOutput reports whether an earlier release had an output, in the call's folder or under that folder's earlier name.
func hadOutput(call *model.Installed, name string) bool {
	folders := []string{call.Source.Subdir}
	if earlier, renamed := call.Interface.EarlierFolder(); renamed {
		folders = append(folders, earlier)
	}
	return slices.ContainsFunc(folders, func(folder string) bool {
		span, seen := call.Release.Module().EverOutput(folder, name)
		return seen && span.First.Compare(call.Release.Version) < 0
	})
}

// renameStep replaces the last mention of a name in a range of a module's code.
func renameStep(m *eval.Module, r hcl.Range, from, to string) edit.Change {
	for _, file := range m.Code.Files {
		if file.Path != r.Filename {
			continue
		}
		if i := bytes.LastIndex(r.SliceBytes(file.Bytes), []byte(from)); i >= 0 {
			r.Start.Byte += i
			r.End.Byte = r.Start.Byte + len(from)
			return edit.Bytes(file.Bytes, r, to)
		}
	}
	return edit.Change{}
}

// isRootOutput reports whether the expression is the whole value of an output that nothing in sight reads.
func (u use) isRootOutput() bool {
	block, ok := u.around[0].(*hclsyntax.Block)
	_, whole := u.around[len(u.around)-1].(*hclsyntax.Attribute)
	return ok && whole && block.Type == "output" && u.module.Call == nil
}
