package nodes

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var customImageNoBootstrap = &analysis.Rule{ID: "node-custom-ami-no-bootstrap", Severity: analysis.Warning, Run: checkCustomImage}

var (
	joinsCluster = lazy.Regexp(`(?i)bootstrap|nodeadm|nodeconfig|settings\.kubernetes|kubelet`)
	// runsOtherCode matches a download, an include, a tool that runs recipes, and a script or a program run by its path.
	runsOtherCode = lazy.Regexp(`(?im)\b(curl|wget|s3 +(cp|sync)|git +clone|Invoke-\w+|ansible|chef|puppet|salt|cfn-init)\b|\.(sh|py|ps1)\b|^#include|` +
		`^[ \t-]*(sudo +)?((source|\.|bash|sh|exec) +\S|\./|/(opt|root|home|usr/local|etc|var)/)`)
)

func checkCustomImage(p *analysis.Pass) {
	for _, g := range p.EKS.ManagedGroups() {
		template := templateOf(p, g)
		if template.HasImage() != value.Yes || mayJoin(g, template.UserData()) {
			continue
		}
		finding := analysis.Finding{
			Subject: g, At: template.Image(), Related: templateNote(g),
			Symptom: "NodeCreationFailure: Instances failed to join the kubernetes cluster",
			Fix: analysis.Unsafe("Let the module write the user data", "the user data is written for the group's ami_type, which must match the image",
				template.GenerateUserData()),
		}
		outcome, remedy := "unless the image joins by itself, its nodes will never join the cluster", "add user data that runs nodeadm or the bootstrap script"
		if model.StockImage(template.Image()) {
			finding.Severity, outcome = analysis.Error, "its nodes will never join the cluster"
		}
		if template.Built {
			remedy = "set enable_bootstrap_user_data = true"
		}
		finding.Message = fmt.Sprintf("%s names its own image, to which EKS adds no user data, and nothing else starts the kubelet, so %s; %s", g, outcome, remedy)
		p.Report(finding)
	}
}

// mayJoin reports whether user data is unknown in part, or shows any sign of joining a cluster.
func mayJoin(g *model.Compute, data model.UserData) bool {
	texts := []value.Value{data.Text}
	for _, setting := range data.Unread {
		texts = append(texts, setting.Value)
	}
	return slices.ContainsFunc(texts, func(v value.Value) bool {
		text, _ := v.Text()
		return !v.Known() || joinsCluster().MatchString(text) || runsOtherCode().MatchString(text) || refersToCluster(g, v)
	})
}

// refersToCluster reports whether a part of the text is the cluster's name, which is known and so leaves no hole.
func refersToCluster(g *model.Compute, text value.Value) bool {
	return g.Cluster != nil && slices.ContainsFunc(text.Parts(), func(part value.Value) bool { return value.Same(part, g.Cluster.Name) })
}
