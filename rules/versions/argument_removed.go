package versions

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

var argumentRemoved = &analysis.Rule{ID: "version-argument-removed", Severity: analysis.Error, Run: checkArgumentRemoved}

func checkArgumentRemoved(p *analysis.Pass) {
	for _, old := range p.EKS.OldArguments() {
		provider := p.EKS.ProviderVersion("aws")
		reached := provider.Reaches(old.GoneIn)
		if reached == value.No || !p.EKS.UsesEKS() {
			continue
		}
		finding := analysis.Finding{
			Subject: old.Entity,
			Cause:   old.Name,
			Code:    old.Object.BlockID(),
			At:      value.Place(old.Value.Site().Range),
			Symptom: fmt.Sprintf("An argument named %q is not expected here", old.Name),
			Related: []analysis.Note{{At: provider.Reason(old.GoneIn), Text: "this chooses the provider's version"}},
		}
		failure, advice, title := "so every plan will fail", "write "+old.Successor, "Write "+old.Successor
		if reached == value.Maybe {
			finding.Severity, failure = analysis.Warning, "and no constraint or lock file rules that version out, so plans fail after a fresh terraform init"
		}
		if old.Block {
			finding.Symptom, advice, title = fmt.Sprintf("Blocks of type %q are not expected here", old.Name), "delete it", "Delete "+old.Name
		}
		finding.Message = fmt.Sprintf("%s has %s, which version %s of the AWS provider removed, %s; %s", eval.WithoutKeys(old.Address), old.Name, old.GoneIn, failure, advice)
		if !p.EKS.SharedWithOlder(old.Object.Module, old.GoneIn) {
			finding.Fix = analysis.Safe(title, old.Modernise())
		}
		p.Report(finding)
	}
}
