package access

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var changeAWSAuthDropped = &analysis.Rule{ID: "change-aws-auth-dropped", Severity: analysis.Warning, Run: checkChangeAWSAuthDropped}

// mostNamed is how many principals a message lists.
const mostNamed = 5

func checkChangeAWSAuthDropped(p *analysis.Pass) {
	for _, cluster := range p.EKS.Clusters() {
		// A cluster that is replaced under its own name, as on leaving v17, loses the mappings all the same.
		before, ok := existed(p, cluster)
		if !ok || model.Differ(before.Name, cluster.Name) || before.ModeIs(model.ConfigMapOnly, model.BothModes) != value.Yes {
			continue
		}
		dropped := slices.DeleteFunc(slices.Clone(p.Base().AuthResources()), func(r *model.AuthResource) bool {
			return r.Auth.Cluster != before || r.Exists != value.Yes || !p.EKS.Destroys(r)
		})
		names := lockedOut(p, cluster, dropped)
		if len(names) == 0 || cluster.ModeIs(model.ConfigMapOnly) != value.Yes && p.EKS.EntriesElsewhere(cluster) {
			continue
		}
		if len(names) > mostNamed {
			names = append(names[:mostNamed], fmt.Sprintf("%d more", len(names)-mostNamed))
		}
		f := analysis.Finding{
			Subject: cluster,
			Message: fmt.Sprintf("this change destroys %s, which empties aws-auth of %s, and no access entry takes over for %s; add the entries first, or keep the ConfigMap with a removed or moved block", dropped[0].Address, cluster, strings.Join(names, ", ")),
			Symptom: unauthorized,
			Fix:     analysis.Unsafe("Forget aws-auth rather than destroy it", "the mappings stay in the cluster when their resource is gone", p.EKS.Forget(cluster, dropped)),
		}
		if keep := p.EKS.KeepManaging(cluster, dropped[len(dropped)-1]); keep.Possible() {
			f.Fix = analysis.Unsafe("Go on managing aws-auth", "Terraform keeps writing the ConfigMap", keep)
		}
		for _, successor := range p.EKS.AWSAuthsOf(cluster.Target()) {
			f.Related = append(f.Related, analysis.Note{At: successor.Args, Text: "the destroy can come after what this writes"})
		}
		p.Report(f)
	}
}

// lockedOut returns the known principals that the resources mapped and that have no other way in.
func lockedOut(p *analysis.Pass, cluster *model.Cluster, dropped []*model.AuthResource) []string {
	var names []string
	for _, resource := range dropped {
		for _, principal := range p.Base().Mapped(resource.Auth) {
			if principal.Identified() && !p.EKS.Deletes(principal) && p.EKS.HasEntry(cluster.Target(), p.EKS.Successor(principal)) == value.No {
				names = append(names, strconv.Quote(principal.String()))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
