package providers

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/value"
)

var clusterLookup = &analysis.Rule{ID: "provider-cluster-lookup", Severity: analysis.Error, Run: checkClusterLookup}

func checkClusterLookup(p *analysis.Pass) {
	for _, lookup := range p.EKS.ClusterLookups() {
		if lookup.Cluster.Exists != value.Yes {
			continue
		}
		f := analysis.Finding{
			Subject: lookup,
			Related: []analysis.Note{{At: lookup.Cluster.Args, Text: "the cluster is created here"}},
		}
		switch {
		case lookup.ReadWhilePlanning() && p.IsNew(lookup.Cluster):
			f.Cause, f.IfNew = "too-early", true
			f.Message = fmt.Sprintf("%s reads cluster %q during the plan, before it is created, so the plan will fail; use the cluster's own attributes", lookup.Object.Name(), lookup.Name)
			f.Symptom = "reading EKS Cluster: couldn't find resource"
		case lookup.DependsOn.Written() && p.EKS.WaitsFor(lookup, lookup.Cluster) && len(p.EKS.Feeds(lookup)) > 0:
			f.Cause, f.Severity = "deferred", analysis.Notice
			f.Message = fmt.Sprintf("%s depends on cluster %q, so any pending change to the cluster, even a tag, puts off the read and leaves provider %q pointing at localhost; "+
				"use the cluster's own attributes", lookup.Object.Name(), lookup.Name, p.EKS.Feeds(lookup)[0].Name)
			f.Symptom = "dial tcp 127.0.0.1:80: connect: connection refused"
		default:
			continue
		}
		f.Fix = analysis.Safe("Read the cluster's own attributes", lookup.Inline())
		p.Report(f)
	}
}
