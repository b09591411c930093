package changes

import (
	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
)

// reportChange reports a change to a cluster. One to the default of a module for others to call is only a warning,
// since it reaches just the callers that keep that default.
func reportChange(p *analysis.Pass, cluster *model.Cluster, finding analysis.Finding) {
	if cluster.Nameless() && !p.EKS.IsRun() && p.EKS.IsRootDefault(finding.At) {
		finding.Severity = analysis.Warning
		finding.Message += " (this holds for callers that keep the default)"
	}
	p.Report(finding)
}

// replacement says what becomes of a cluster that must be replaced.
func replacement(cluster *model.Cluster) string {
	if cluster.Protected() {
		return "the plan will fail on prevent_destroy"
	}
	return "Terraform will destroy the cluster and all that runs on it"
}
