package access

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var noAdmin = &analysis.Rule{ID: "access-no-admin", Severity: analysis.Warning, Run: checkNoAdmin}

func checkNoAdmin(p *analysis.Pass) {
	for _, cluster := range p.EKS.Clusters() {
		if cluster.ModeIs(model.BothModes, model.APIOnly) != value.Yes || cluster.CreatorIsAdmin() != value.No || !p.IsNew(cluster) || mayHaveUsers(p.EKS, cluster) {
			continue
		}
		flag, fixEffect := cluster.CreatorSwitch(), "whoever runs the apply gets full access to the cluster"
		if p.Side == analysis.Alone && cluster.CreatorSwitchReplaces() {
			fixEffect += ", and a cluster that exists already is replaced"
		}
		f := analysis.Finding{
			Subject: cluster, At: flag, IfNew: true, Severity: analysis.Notice,
			Symptom: "the server has asked for the client to provide credentials",
			Fix:     analysis.Unsafe("Make the creator an administrator", fixEffect, model.SwitchTo(flag, true)),
		}
		effect := "nobody can use its Kubernetes API"
		if user := p.EKS.FirstAPIUser(cluster); user != nil {
			f.Severity, effect = analysis.Warning, "Terraform is refused when it goes on to its Kubernetes objects and charts"
			f.Related = []analysis.Note{{At: user.Declared().Args, Text: "this needs access to the cluster"}}
		}
		f.Message = fmt.Sprintf("%s gives access neither to its creator nor to any other user or role, so %s; make the creator an administrator, or add an access entry", cluster, effect)
		p.Report(f)
	}
}

// mayHaveUsers counts any entry, since the identity that runs Terraform is out of sight.
func mayHaveUsers(m *model.Model, cluster *model.Cluster) bool {
	return slices.ContainsFunc(m.EntriesOf(cluster.Target()), func(e *model.AccessEntry) bool { return e.Standard() != value.No }) ||
		m.HidesEntries(cluster.Target()) || m.HasIdentityProvider(cluster) || m.EntriesElsewhere(cluster)
}
