package changes

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
)

var bootstrapFlag = &analysis.Rule{ID: "change-bootstrap-flag", Severity: analysis.Error, Masks: []string{"change-*"}, Run: checkBootstrapFlag}

func checkBootstrapFlag(p *analysis.Pass) {
	for _, cluster := range p.EKS.Clusters() {
		changes := p.EKS.BootstrapChanges(p.Base(), cluster)
		if len(changes) == 0 || len(p.EKS.ClusterReplacements(p.Base(), cluster)) > 0 {
			continue // A cluster that is replaced anyway starts afresh with its flags.
		}
		for _, change := range changes {
			finding := analysis.Finding{
				Subject: cluster,
				Cause:   change.Flag,
				At:      change.After,
				Message: fmt.Sprintf("%s of %s goes from %s to %s, and can only be set at creation, so %s; keep the old value or ignore the change",
					change.Flag, cluster, change.Before, change.After, replacement(cluster)),
				Symptom: fmt.Sprintf("%s = %s -> %s # forces replacement", change.Flag, change.Before, change.After),
				Fix:     analysis.Unsafe("Keep the cluster through the change of "+change.Flag, change.Effect, change.Keep),
			}
			if change.Assumed {
				finding.Severity = analysis.Warning
				finding.Message += " (a state that a provider from before July 2024 wrote is spared)"
			}
			reportChange(p, cluster, finding)
		}
	}
}
