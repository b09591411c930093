package modules

import (
	"fmt"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/model/contract"
	"github.com/ekscheck/ekscheck/internal/value"
)

var keyIgnored = &analysis.Rule{
	ID: "module-key-ignored", Severity: analysis.Warning, Run: checkKeyIgnored,
	Masks: []string{"access-*", "addon-*", "node-*", "version-*", "module-key-ignored"},
}

const startsToApply = "the setting starts to apply, which can replace nodes"

func checkKeyIgnored(p *analysis.Pass) {
	for _, call := range contract.Calls(p.EKS) {
		reportDroppedInputs(p, call)
		// Keys that suit the major which the call was written for are not the fault: the missing pin is.
		if _, drifted := call.WrittenFor(); drifted {
			continue
		}
		for _, entry := range call.AllEntries() {
			reportDroppedKeys(p, call, entry)
		}
	}
	reportOverriddenReleases(p)
}

func reportDroppedKeys(p *analysis.Pass, call contract.Call, entry *model.ModuleEntry) {
	keys := call.DroppedKeys(entry)
	renames := make([]*analysis.Fix, len(keys))
	for i, key := range keys {
		renames[i] = ifPossible(analysis.Unsafe("Give the keys the names that the module reads", startsToApply, key.Rename()))
	}
	for i, key := range keys {
		finding := analysis.Finding{Subject: entry, Cause: key.Name, At: key.At()}
		var advice string
		switch {
		case len(key.Meant) > 0:
			advice = "write " + strings.Join(key.Meant, " and ")
		case key.Arrives != nil:
			finding.Severity, advice = analysis.Notice, fmt.Sprintf("it needs release %s", key.Arrives)
		default:
			finding.Severity, advice = analysis.Notice, "it has no successor, so delete it"
		}
		finding.Message = fmt.Sprintf("%s does not read %s in %s, so the setting has no effect; %s", call, key.Name, entry, advice)
		if renames[i] != nil {
			finding.Fix = joined(renames)
			finding.Fix.Announces = []string{"change-node-group-replaced"}
		}
		p.Report(finding)
	}
}

func reportDroppedInputs(p *analysis.Pass, call contract.Call) {
	for _, input := range call.DroppedInputs() {
		finding, advice := analysis.Finding{Subject: call, Cause: input.Name, At: input.At, Related: chosenHere(call)}, "write "+input.Successor.Name
		if input.Successor.Name == "" {
			finding.Severity, advice = analysis.Notice, input.Successor.Note
		}
		finding.Message = fmt.Sprintf("%s has no input %s, and Terraform ignores what Terragrunt passes for it, so the setting has no effect; %s", call, input.Name, advice)
		p.Report(finding)
	}
}

func reportOverriddenReleases(p *analysis.Pass) {
	for _, group := range p.EKS.ManagedGroups() {
		release, usePin := group.OverriddenRelease()
		if release.IsEmpty() != value.No {
			continue
		}
		p.Report(analysis.Finding{
			Subject: group,
			Cause:   "ami_release_version",
			At:      release,
			Message: fmt.Sprintf("%s is pinned to the AMI release %q, but use_latest_ami_release_version is true, so it gets the newest release instead; set that to false", group, release),
			Fix:     analysis.Unsafe("Stop following the newest AMI release", startsToApply, usePin),
		})
	}
}
