package addons

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var preserveOnCreate = &analysis.Rule{ID: "addon-preserve-on-create", Severity: analysis.Error, Run: checkPreserveOnCreate}

func checkPreserveOnCreate(p *analysis.Pass) {
	for _, addon := range p.EKS.Addons() {
		if addon.ConflictsOnCreate.Is("PRESERVE") != value.Yes {
			continue
		}
		p.Report(analysis.Finding{
			Subject: addon,
			At:      addon.ConflictsOnCreate,
			Message: fmt.Sprintf(`add-on %q is given "PRESERVE" for conflicts on creation, which the AWS provider accepts only for updates, so every plan will fail; use "NONE" or "OVERWRITE"`, addon.Name),
			Symptom: `expected resolve_conflicts_on_create to be one of ["NONE" "OVERWRITE"], got PRESERVE`,
			Fix:     useNoneOnCreate(p.EKS, addon),
		})
	}
}

func useNoneOnCreate(m *model.Model, addon *model.Addon) *analysis.Fix {
	const title = `Use "NONE" when the add-on is created`
	change := m.ResolveOnCreate(addon, "NONE")
	if addon.SharesConflictSetting {
		return analysis.Unsafe(title, "an update then fails on settings that were changed by hand, rather than keeping them", change)
	}
	return analysis.Safe(title, change)
}
