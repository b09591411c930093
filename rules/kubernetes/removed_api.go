package kubernetes

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/facts"
)

var removedAPI = &analysis.Rule{ID: "version-removed-api", Severity: analysis.Error, Run: checkRemovedAPI}

func checkRemovedAPI(p *analysis.Pass) {
	for _, o := range p.EKS.KubeObjects() {
		api, removed := o.RemovedAPI()
		if !removed || !o.EKS || !o.Pointed {
			continue
		}
		var related []analysis.Note
		version, known := o.Cluster.Minor()
		if known {
			related = []analysis.Note{{At: o.Cluster.Version, Text: "the cluster's version is set here"}}
		} else {
			version = facts.OldestSupported(p.Today)
		}
		if version.Compare(api.GoneIn) < 0 {
			continue
		}
		advice := "remove it, as nothing takes its place"
		if api.Successor != "" {
			advice = "rewrite it for " + api.Successor
		}
		p.Report(analysis.Finding{
			Subject: o, At: o.APIVersion, Related: related,
			Message: fmt.Sprintf("%s %q uses %s, which Kubernetes stopped serving in 1.%d, so the apply will fail; %s", o.Kind, o.Name, api.APIVersion, api.GoneIn.Minor(), advice),
			Symptom: "the server could not find the requested resource",
			Fix: analysis.Unsafe("Move to "+api.Successor,
				"Terraform treats it as a new object, and an empty selector of a disruption budget now matches every pod", p.EKS.MoveToSuccessor(o, api)),
		})
	}
}
