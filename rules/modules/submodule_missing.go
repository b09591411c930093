package modules

import (
	"fmt"
	"path"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/versions"
)

// No rule reads a call whose code cannot be installed, so any of them may find something once it can.
var submoduleMissing = &analysis.Rule{ID: "module-submodule-missing", Severity: analysis.Error, Masks: []string{"*"}, Run: checkSubmoduleMissing}

func checkSubmoduleMissing(p *analysis.Pass) {
	for _, call := range p.EKS.InstalledModules() {
		folder, module := call.Source.Subdir, call.Release.Module()
		if call.HasFolder || path.Dir(folder) != "modules" {
			continue // Only the folders right under modules/ are recorded.
		}
		span, seen := module.EverSubmodule(folder)
		if !seen && call.Release.PastFacts {
			continue
		}
		advice, fix := "no release has it, so correct the path", (*analysis.Fix)(nil)
		switch {
		case seen && call.Release.Version.Compare(span.First) < 0:
			advice, fix = fmt.Sprintf("it arrives in %s, so raise the version", span.First), pinFolder(call, lastOfMajor(module, span))
		case seen:
			advice, fix = fmt.Sprintf("stay on %s, the last release that has it", span.Last), pinFolder(call, span.Last)
			if successor, ok := module.SubmoduleSuccessor(folder); ok {
				advice += fmt.Sprintf(", or move to %q", successor)
			}
		}
		p.Report(analysis.Finding{
			Subject: call,
			Cause:   folder,
			At:      call.Choice(),
			Message: fmt.Sprintf("%s has no folder %q, so terraform init will fail; %s", call, folder, advice),
			Symptom: "Unreadable module subdirectory",
			Fix:     fix,
		})
	}
}

// lastOfMajor returns the newest release of the major in which a span starts.
func lastOfMajor(module *facts.ModuleFacts, span facts.Span) versions.Version {
	last := span.First
	for _, release := range module.Releases() {
		if release.Version.Major() == span.First.Major() && release.Version.Compare(span.Last) <= 0 {
			last = release.Version
		}
	}
	return last
}

func pinFolder(call *model.Installed, release versions.Version) *analysis.Fix {
	title := fmt.Sprintf("Pin the module to major %d", release.Major())
	if !call.Admitted.Bounded() && call.Admitted.Allows(release) {
		return analysis.Safe(title, call.Pin(release))
	}
	return analysis.Unsafe(title, fmt.Sprintf("release %s is installed, not the one that the call names", release), call.Pin(release))
}
