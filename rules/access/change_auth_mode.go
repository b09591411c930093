package access

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var changeAuthMode = &analysis.Rule{ID: "change-auth-mode", Severity: analysis.Error, Run: checkChangeAuthMode}

func checkChangeAuthMode(p *analysis.Pass) {
	for _, cluster := range p.EKS.Clusters() {
		if !cluster.UpdatesMode() {
			continue
		}
		before, ok := earlier(p, cluster)
		if !ok {
			continue
		}
		from, to := modeStep(before), modeStep(cluster)
		if from < 0 || to < 0 || to == from || to == from+1 {
			continue
		}
		f := analysis.Finding{
			Subject: cluster, At: cluster.AuthMode,
			Symptom: fmt.Sprintf("Unsupported authentication mode update from %s to %s", before.AuthMode, cluster.AuthMode),
		}
		fault := fmt.Sprintf("never lets it go back, so the apply will fail; keep %s", before.AuthMode)
		f.Fix = analysis.Unsafe("Keep "+model.AuthModes[from], "the mode does not change", edit.SetString(cluster.AuthMode, model.AuthModes[from]))
		if to > from {
			fault = "moves it one step at a time, so the apply will fail; apply API_AND_CONFIG_MAP first"
			f.Fix = analysis.Unsafe("Go to API_AND_CONFIG_MAP first", "aws-auth stays in use until a later change", edit.SetString(cluster.AuthMode, model.BothModes))
		}
		if !before.SendsMode() {
			f.Severity = analysis.Warning // It may have been changed in the console.
		}
		f.Message = fmt.Sprintf("the authentication mode of %s goes from %s to %s, but EKS %s", cluster, before.AuthMode, cluster.AuthMode, fault)
		p.Report(f)
	}
}

// modeStep returns the place of the cluster's mode in their order, or -1 if it is unknown.
func modeStep(cluster *model.Cluster) int {
	return slices.IndexFunc(model.AuthModes, func(mode string) bool { return cluster.ModeIs(mode) == value.Yes })
}

// earlier returns the cluster as the base has it, unless the pull request creates or replaces it.
func earlier(p *analysis.Pass, cluster *model.Cluster) (*model.Cluster, bool) {
	before, ok := existed(p, cluster)
	return before, ok && len(p.EKS.ClusterReplacements(p.Base(), cluster)) == 0
}

func existed(p *analysis.Pass, cluster *model.Cluster) (*model.Cluster, bool) {
	base := p.Base()
	if base == nil {
		return nil, false
	}
	before, ok := model.Counterpart(base, p.EKS, cluster)
	return before, ok && before.Exists == value.Yes
}
