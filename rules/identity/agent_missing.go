package identity

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var agentMissing = &analysis.Rule{ID: "pod-identity-agent-missing", Severity: analysis.Warning, Run: checkAgentMissing}

const agentNotServed = "requests to 169.254.170.23/v1/credentials time out"

func checkAgentMissing(p *analysis.Pass) {
	for _, a := range p.EKS.Associations() {
		cluster := a.Cluster
		if cluster == nil || a.Exists != value.Yes || cluster.AutoMode.Truth() != value.No {
			continue
		}
		// With IRSA beside it, the account is being migrated and works meanwhile.
		if p.EKS.Annotated(a.Target, a.Account) != value.No {
			continue
		}
		if profile, onFargate := p.EKS.FargateFor(a.Target, a.Account.Namespace); onFargate == value.Yes {
			p.Report(analysis.Finding{
				Subject: a, Cause: "fargate", Symptom: agentNotServed,
				Message: fmt.Sprintf("account %q gets its role through Pod Identity, but Fargate profile %q runs all pods of its namespace and the agent cannot run there, so they get no credentials; use IRSA", a.Account, profile.Name),
				Related: []analysis.Note{{At: profile.Args, Text: "the profile selects the namespace here"}},
			})
		} else if p.EKS.Installs(a.Target, model.PodIdentityAgent) == value.No && !p.EKS.Opaque(a.Target) && !p.EKS.AddedElsewhere(model.PodIdentityAgent) {
			p.Report(analysis.Finding{
				Subject: cluster, Cause: "no-agent", At: a.Args, Symptom: agentNotServed,
				Message: fmt.Sprintf("account %q gets its role through Pod Identity, but cluster %q does not run the agent that hands out the credentials, so its pods get none; add the %s add-on", a.Account, cluster.Name, model.PodIdentityAgent),
				Fix:     addAgent(p.EKS, cluster),
			})
		}
	}
}

func addAgent(eks *model.Model, cluster *model.Cluster) *analysis.Fix {
	if eks.OnlyFargate(cluster.Target()) {
		return nil // It would have no node to run on.
	}
	return analysis.Unsafe("Add the Pod Identity agent", "a DaemonSet runs on every node", cluster.AddAddon(model.PodIdentityAgent, true))
}
