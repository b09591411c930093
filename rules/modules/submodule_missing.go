package modules

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model/contract"
)

// No rule reads a call whose code cannot be installed, so any of them may find something once it can.
var submoduleMissing = &analysis.Rule{ID: "module-submodule-missing", Severity: analysis.Error, Masks: []string{"*"}, Run: checkSubmoduleMissing}

func checkSubmoduleMissing(p *analysis.Pass) {
	for _, call := range contract.Calls(p.EKS) {
		folder, missing := call.MissingFolder()
		if !missing {
			continue
		}
		finding := analysis.Finding{
			Subject: call,
			Cause:   folder.Path,
			Code:    call.BlockID(),
			At:      call.Choice(),
			Message: fmt.Sprintf("%s has no folder %q, so terraform init will fail; %s", call, folder.Path, adviceOnFolder(folder)),
			Symptom: "Unreadable module subdirectory",
		}
		if folder.Known() {
			finding.Fix = pin(call, folder.Release)
			if call.Admitted.Bounded() || !call.Admitted.Allows(folder.Release) {
				finding.Fix.Effect = fmt.Sprintf("release %s is installed, not the one that the call names", folder.Release)
			}
		}
		p.Report(finding)
	}
}

func adviceOnFolder(folder contract.MissingFolder) string {
	switch {
	case folder.Arrives != nil:
		return fmt.Sprintf("it arrives in %s, so raise the version", folder.Arrives)
	case !folder.Removed:
		return "no release has it, so correct the path"
	case folder.Successor != "":
		return fmt.Sprintf("stay on %s, the last release that has it, or move to %q", folder.Release, folder.Successor)
	}
	return fmt.Sprintf("stay on %s, the last release that has it", folder.Release)
}
