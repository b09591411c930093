package versions

import (
	"fmt"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

// No rule judges a version that it cannot read.
var malformed = &analysis.Rule{ID: "version-malformed", Severity: analysis.Error, Masks: []string{"version-*", "change-*", "node-*"}, Run: checkMalformed}

var (
	// A text that does not start like a version is taken for a placeholder, which a pipeline fills in.
	startsLikeVersion = lazy.Regexp(`^\s*[vV]?1\b`)
	wellFormed        = lazy.Regexp(`^1\.[1-9]\d+$`)
	leadingMinor      = lazy.Regexp(`^\s*[vV]?(1\.[1-9]\d)\b`)
)

func checkMalformed(p *analysis.Pass) {
	for _, cluster := range p.EKS.Clusters() {
		if isMalformed(cluster.Version) && (!cluster.IgnoresVersion() || p.IsNew(cluster)) {
			reportMalformed(p, cluster, cluster.String(), cluster.Version, cluster.IgnoresVersion())
		}
	}
	for _, group := range p.EKS.ManagedGroups() {
		if !isMalformed(group.OwnVersion()) {
			continue
		}
		sharesFault := group.Cluster != nil && value.Same(group.OwnVersion(), group.Cluster.Version) && len(group.OwnVersion().Refs()) > 0
		if !sharesFault && isMalformed(group.SentVersion()) && (!group.IgnoresVersion() || p.IsNew(group)) {
			reportMalformed(p, group, group.String(), group.OwnVersion(), group.IgnoresVersion())
		}
	}
}

func isMalformed(version value.Value) bool {
	text, _ := version.Text()
	return startsLikeVersion().MatchString(text) && !wellFormed().MatchString(text)
}

func reportMalformed(p *analysis.Pass, subject model.Subject, name string, version value.Value, ifNew bool) {
	finding := analysis.Finding{Subject: subject, At: version, IfNew: ifNew, Symptom: "InvalidParameterException: unsupported Kubernetes version"}
	advice := `write it as "1.NN"`
	if minor, ok := intendedMinor(version); ok {
		advice, finding.Fix = fmt.Sprintf("write %q", minor), analysis.Safe(fmt.Sprintf("Write the version as the string %q", minor), p.EKS.WriteAsText(version, minor))
		if version.Is(strings.TrimSuffix(minor, "0")) == value.Yes {
			advice = fmt.Sprintf("as a number %s loses its zero, so keep it a string", minor)
		} else if p.EKS.ReadInKubernetes(version) {
			finding.Fix.Effect = "a chart or a Kubernetes object that reads the same value gets it shortened too"
		}
	}
	finding.Message = fmt.Sprintf("%s asks for Kubernetes %q, but EKS takes only a minor version of the form 1.NN, so the apply will fail; %s", name, version, advice)
	p.Report(finding)
}

// intendedMinor reads the version from its source text, which still has the zero that a number loses.
func intendedMinor(version value.Value) (string, bool) {
	match := leadingMinor().FindStringSubmatch(strings.Trim(version.Origin().Source(), `"'`))
	if match == nil || version.Sensitive() {
		return "", false
	}
	return match[1], true
}
