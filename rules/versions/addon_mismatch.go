package versions

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
	"github.com/ekscheck/ekscheck/internal/versions"
)

var addonMismatch = &analysis.Rule{ID: "version-addon-mismatch", Severity: analysis.Error, Masks: []string{"version-addon-mismatch"}, Run: checkAddonMismatch}

const (
	unsupportedAddon = "InvalidParameterException: Addon version specified is not supported"
	// maxProxyLag is how many minors Kubernetes lets kube-proxy trail the API server.
	maxProxyLag = 3
)

func checkAddonMismatch(p *analysis.Pass) {
	for _, addon := range p.EKS.Addons() {
		if _, pinned := addon.Version.Text(); !pinned || addon.IgnoresVersion() {
			continue
		}
		if addon.Version.Contains("-minimal-") == value.Yes {
			p.Report(analysis.Finding{
				Subject: addon,
				Cause:   "image-tag",
				At:      addon.Version,
				Message: fmt.Sprintf(`add-on %q is pinned to %q, which is the tag of an image and no add-on version, so the apply will fail; leave out "-minimal"`, addon.Name, addon.Version),
				Symptom: unsupportedAddon,
				Fix:     analysis.Safe(`Delete "-minimal"`, edit.ReplaceText(addon.Version, "-minimal-", "-")),
			})
		} else if cluster, known := addon.Cluster.RunningMinor(); known {
			compareWithCluster(p, addon, cluster)
		}
	}
}

func compareWithCluster(p *analysis.Pass, addon *model.Addon, cluster versions.Version) {
	name, _ := addon.Name.Text()
	text, _ := addon.Version.Text()
	pinned, ok := versions.Parse(text)
	finding := analysis.Finding{Subject: addon, At: addon.Version, Severity: analysis.Warning, Symptom: unsupportedAddon}
	var problem string
	switch {
	case !ok || pinned.Major() != 1:
		return
	case name == "kube-proxy" && pinned.Minor() > cluster.Minor():
		finding.Cause, finding.Severity, problem = "ahead", analysis.Error, "is newer than its cluster's Kubernetes %s, so the apply will fail"
	case name == "kube-proxy" && cluster.Minor()-pinned.Minor() > maxProxyLag:
		finding.Cause, problem = "behind", "is more than three minors behind its cluster's Kubernetes %s, which Kubernetes does not support"
	case name == "coredns" && pinned.Minor() >= 12 && cluster.Below("1.33"):
		finding.Cause, problem = "ahead", "EKS lists only from Kubernetes 1.33 on, while its cluster runs %s, so the apply will fail"
	default:
		return
	}
	advice := "pin a version for that cluster"
	if suited, ok := facts.AddonFor(name, cluster); ok {
		advice = fmt.Sprintf("use %q", suited.Build)
		finding.Fix = analysis.Unsafe("Pin the add-on to "+suited.Build, "the add-on's pods are replaced by that version", edit.SetString(addon.Version, suited.Build))
	}
	finding.Message = fmt.Sprintf("add-on %q is pinned to %q, which %s; %s", addon.Name, addon.Version, fmt.Sprintf(problem, addon.Cluster.Version), advice)
	finding.Related = []analysis.Note{{At: addon.Cluster.Version, Text: "the cluster's version is set here"}}
	p.Report(finding)
}
