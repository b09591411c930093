package versions

import (
	"fmt"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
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
	intendedMinor     = lazy.Regexp(`^\s*[vV]?(1\.[1-9]\d)\b`)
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
	// The source text still has the zero that a number loses.
	if match := intendedMinor().FindStringSubmatch(strings.Trim(version.Origin().Source(), `"'`)); match != nil && !version.Sensitive() {
		if advice = fmt.Sprintf("write %q", match[1]); version.Is(strings.TrimSuffix(match[1], "0")) == value.Yes {
			advice = fmt.Sprintf("as a number %s loses its zero, so keep it a string", match[1])
		}
		changes := p.EKS.KeepAsText(version)
		if quote := edit.SetString(version, match[1]); quote.Possible() {
			changes = append(changes, quote)
		}
		finding.Fix = analysis.Safe(fmt.Sprintf("Write the version as the string %q", match[1]), changes...)
	}
	finding.Message = fmt.Sprintf("%s asks for Kubernetes %q, but EKS takes only a minor version of the form 1.NN, so the apply will fail; %s", name, version, advice)
	p.Report(finding)
}
