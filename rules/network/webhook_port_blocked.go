package network

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/value"
)

var webhookPortBlocked = &analysis.Rule{ID: "network-webhook-port-blocked", Severity: analysis.Warning, Run: checkWebhookPortBlocked}

func checkWebhookPortBlocked(p *analysis.Pass) {
	for _, c := range p.EKS.Clusters() {
		for _, listener := range p.EKS.Listeners(c) {
			if p.EKS.NodesAdmit(c, listener.Port) != value.No {
				continue
			}
			p.Report(analysis.Finding{
				Subject: listener.Subject, Cause: listener.Name, Symptom: listener.Error,
				Message: fmt.Sprintf("the API server calls %s on port %d, but the nodes of %s have only the module's node security group, which does not admit it there, so those calls will time out; add a rule for the port", listener.Name, listener.Port, c),
				Related: []analysis.Note{{At: c.Args, Text: "the node security group is made here"}},
				Fix:     analysis.Unsafe(fmt.Sprintf("Admit the control plane on port %d", listener.Port), "that port of every node is open to the control plane", c.AdmitControlPlane(listener)),
			})
		}
	}
}
