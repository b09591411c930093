package nodes

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var versionSkew = &analysis.Rule{ID: "version-node-skew", Severity: analysis.Error, Run: checkVersionSkew}

// widestSkew is how many minor versions a kubelet can be behind its control plane.
const widestSkew = 3

var amazonLinuxRelease = lazy.Regexp(`^(1\.\d\d)\.\d+-\d{8}$`)

func checkVersionSkew(p *analysis.Pass) {
	for _, g := range p.EKS.ManagedGroups() {
		version := g.SentVersion()
		if g.IgnoresVersion() && !isCreated(p, g) {
			version = value.Value{}
		}
		if !checkGroupVersion(p, g, version) && (!g.IgnoresRelease() || isCreated(p, g)) {
			checkRelease(p, g, version)
		}
	}
}

// checkGroupVersion compares a group's version with its cluster's, and reports whether it is ahead.
func checkGroupVersion(p *analysis.Pass, g *model.Compute, version value.Value) bool {
	own, ownKnown := model.MinorVersion(version)
	cluster, clusterKnown := g.Cluster.RunningMinor()
	if !ownKnown || !clusterKnown {
		return false
	}
	finding := analysis.Finding{Subject: g, At: version, IfNew: g.IgnoresVersion(), Related: notesOn(g.Cluster.Version, "the cluster's version")}
	behind := cluster.Minor() - own.Minor()
	switch text, _ := g.Cluster.Version.Text(); {
	case behind < 0:
		finding.Cause, finding.Symptom = "ahead", "Nodegroup Kubernetes version should be equal to Cluster kubernetes version"
		finding.Message = fmt.Sprintf("%s asks for Kubernetes %s, but its cluster runs %s, so the apply will fail; upgrade the cluster first", g, version, g.Cluster.Version)
		finding.Fix = analysis.Unsafe("Use the cluster's version", "the nodes run Kubernetes "+g.Cluster.Version.String(), g.SetVersion(text))
		p.Report(finding)
	case behind > widestSkew:
		finding.Cause, finding.Severity = "behind", analysis.Warning
		finding.Message = fmt.Sprintf("%s stays on Kubernetes %s, %d minor versions behind its cluster's %s, and a kubelet is supported only %d behind; upgrade the group first", g, version, behind, g.Cluster.Version, widestSkew)
		p.Report(finding)
	}
	return behind < 0
}

// checkRelease compares the minor version in a pinned Amazon Linux release with the group's, else with the cluster's.
func checkRelease(p *analysis.Pass, g *model.Compute, version value.Value) {
	release, amiType := g.SentRelease(), g.AMIType()
	text, _ := release.Text()
	match := amazonLinuxRelease().FindStringSubmatch(text)
	if match == nil || !amiType.Unset() && !model.SystemOf(amiType).AmazonLinux() || g.Template().HasImage() == value.Yes {
		return
	}
	built, _ := model.MinorVersion(value.NewString(match[1]))
	sent, sentKnown := model.MinorVersion(version)
	cluster, clusterKnown := g.Cluster.RunningMinor()
	finding := analysis.Finding{
		Subject: g, Cause: "release", At: release, IfNew: g.IgnoresRelease(),
		Symptom: fmt.Sprintf("Requested Nodegroup release version %s is invalid", release),
	}
	switch {
	case sentKnown && built != sent:
		finding.Message = fmt.Sprintf("%s pins the release %q but asks for Kubernetes %s, so the apply will fail; pin a release of that version", g, release, version)
		finding.Related = notesOn(version, "the version is set here")
	case clusterKnown && built.Minor() > cluster.Minor():
		finding.Message = fmt.Sprintf("%s pins the release %q, which is ahead of its cluster's Kubernetes %s, so the apply will fail; upgrade the cluster first", g, release, g.Cluster.Version)
		finding.Related = notesOn(g.Cluster.Version, "the cluster's version")
	default:
		return
	}
	p.Report(finding)
}
