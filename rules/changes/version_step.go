package changes

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
	"github.com/ekscheck/ekscheck/internal/versions"
)

var versionStep = &analysis.Rule{ID: "change-version-step", Severity: analysis.Error, Run: checkVersionStep}

func checkVersionStep(p *analysis.Pass) {
	for _, cluster := range p.EKS.Clusters() {
		old, existed := p.EKS.ClusterBefore(p.Base(), cluster)
		from, knownBefore := old.RunningMinor()
		to, knownAfter := cluster.RunningMinor()
		step := to.Minor() - from.Minor()
		// One step down is a rollback, which EKS allows for some days after an upgrade.
		if !existed || !knownBefore || !knownAfter || step >= -1 && step <= 1 {
			continue
		}
		if mayHaveMovedOn(p, old, from) || isReplaced(p, cluster) {
			continue
		}
		finding := analysis.Finding{
			Subject: cluster,
			At:      cluster.Version,
			Message: fmt.Sprintf("%s goes down from Kubernetes %s to %s, which EKS refuses, so the apply will fail; keep %[2]s", cluster, old.Version, cluster.Version),
			Symptom: fmt.Sprintf("Unsupported Kubernetes minor version update from %s to %s", old.Version, cluster.Version),
		}
		if step > 0 {
			next := fmt.Sprintf("1.%d", from.Minor()+1)
			finding.Message = fmt.Sprintf("%s jumps from Kubernetes %s to %s, but EKS upgrades one minor at a time, so the apply will fail; go to %s first", cluster, old.Version, cluster.Version, next)
			finding.Fix = analysis.Unsafe("Upgrade to "+next, "the cluster stops at "+next+", and each further minor needs an apply of its own", edit.SetString(cluster.Version, next))
		}
		reportChange(p, cluster, finding)
	}
}

// mayHaveMovedOn reports whether a cluster of the base can be running a later version than its code says.
func mayHaveMovedOn(p *analysis.Pass, old *model.Cluster, version versions.Version) bool {
	support := facts.SupportOn(version, p.Today)
	return support == facts.SupportEnded || support == facts.SupportExtended && old.SupportType().Is("STANDARD") != value.No
}

func isReplaced(p *analysis.Pass, cluster *model.Cluster) bool {
	return len(p.EKS.ClusterReplacements(p.Base(), cluster))+len(p.EKS.BootstrapChanges(p.Base(), cluster)) > 0
}
