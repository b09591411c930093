package changes

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
)

// A moved block builds nothing. What rules say after it, they say of a cluster that they took for a new one.
var addressNotMoved = &analysis.Rule{ID: "change-address-not-moved", Severity: analysis.Warning, Masks: []string{"*"}, Run: checkAddressNotMoved}

func checkAddressNotMoved(p *analysis.Pass) {
	if len(p.EKS.Clusters())+len(p.EKS.ManagedGroups()) == 0 || p.Base() == nil {
		return
	}
	reported := map[*model.Cluster]bool{}
	for _, move := range p.EKS.ClusterMoves(p.Base()) {
		reported[move.To] = true
		reportMove(p, move.From, move.To, move.To.String())
	}
	for _, move := range p.EKS.GroupMoves(p.Base()) {
		if !reported[move.To.Cluster] {
			reportMove(p, move.From, move.To, move.To.String())
		}
	}
}

func reportMove(p *analysis.Pass, from string, subject model.Subject, name string) {
	block := p.EKS.MovedBlock(p.Base(), from, subject.Declared())
	message := fmt.Sprintf("%s moves from %s to %s, and nothing tells Terraform so: it will be destroyed and built again; add a moved block", name, block.From, block.To)
	if block.Inward {
		message += ", and one for each resource that moves into the module with it"
	}
	p.Report(analysis.Finding{
		Subject: subject,
		Message: message,
		Symptom: fmt.Sprintf("will be destroyed (because %s is not in configuration)", block.From),
		Fix:     analysis.Safe("Add a moved block", block.Add),
	})
}
