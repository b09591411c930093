package versions

import (
	"fmt"
	"time"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var endOfSupport = &analysis.Rule{ID: "version-end-of-support", Severity: analysis.Error, Run: checkEndOfSupport}

func checkEndOfSupport(p *analysis.Pass) {
	for _, cluster := range p.EKS.Clusters() {
		if finding, ok := pastSupport(p, p.EKS, cluster); ok && worthSaying(p, cluster, finding) {
			p.Report(finding)
		}
	}
}

func pastSupport(p *analysis.Pass, m *model.Model, cluster *model.Cluster) (analysis.Finding, bool) {
	version, known := cluster.RunningMinor()
	support := facts.SupportOn(version, p.Today)
	if !known || support < facts.SupportExtended || m.Emulated(cluster) {
		return analysis.Finding{}, false
	}
	dates, dated := facts.Kubernetes(version)
	asks := fmt.Sprintf("%s asks for Kubernetes %s", cluster, cluster.Version)
	finding := analysis.Finding{Subject: cluster, Cause: version.String(), At: cluster.Version}
	switch {
	case support == facts.SupportEnded:
		since := ""
		if dated {
			since = " since " + day(dates.ExtendedEnds)
		}
		finding.Severity, finding.Symptom = endedSeverity(p, m, cluster), "unsupported Kubernetes version "+cluster.Version.String()
		finding.Message = fmt.Sprintf("%s, which is out of support%s: EKS refuses to create it and upgrades clusters that run it, so the apply will fail; use the version that it runs, or a supported one", asks, since)
	case cluster.SupportType().Is("STANDARD") == value.Yes:
		finding.Severity = analysis.Warning
		finding.Message = fmt.Sprintf("%s, whose standard support ended on %s, and it declines extended support, so EKS will upgrade it unasked; move to a newer version", asks, day(dates.StandardEnds))
	default:
		finding.Severity = analysis.Notice
		finding.Message = fmt.Sprintf("%s, which is in extended support until %s, at $0.60 an hour instead of $0.10; upgrade it one minor at a time", asks, day(dates.ExtendedEnds))
	}
	return finding, true
}

// endedSeverity is milder for a default, which the pipeline may override.
func endedSeverity(p *analysis.Pass, m *model.Model, cluster *model.Cluster) analysis.Severity {
	switch {
	case !m.IsRootDefault(cluster.Version):
		return analysis.Error
	case p.Side == analysis.Alone:
		return analysis.Notice
	}
	return analysis.Warning
}

// worthSaying reports whether a pull request adds the cluster, changes its version, or leaves the finding as the base
// has it, so that it counts as existing. A step upward earns no notice.
func worthSaying(p *analysis.Pass, cluster *model.Cluster, finding analysis.Finding) bool {
	old, existed := p.EKS.ClusterBefore(p.Base(), cluster)
	if !existed {
		return p.Base() == nil || p.EKS.Existed(p.Base(), cluster) == value.No
	}
	if !model.Differ(old.Version, cluster.Version) {
		before, had := pastSupport(p, p.Base(), old)
		return had && before.Severity == finding.Severity
	}
	from, known := old.Minor()
	to, _ := cluster.Minor()
	return finding.Severity != analysis.Notice || !known || to.Compare(from) < 0
}

func day(t time.Time) string { return t.Format(time.DateOnly) }
