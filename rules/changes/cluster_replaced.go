package changes

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var clusterReplaced = &analysis.Rule{ID: "change-cluster-replaced", Severity: analysis.Error, Masks: []string{"change-*"}, Run: checkClusterReplaced}

func checkClusterReplaced(p *analysis.Pass) {
	for _, cluster := range p.EKS.Clusters() {
		old, existed := p.EKS.ClusterBefore(p.Base(), cluster)
		if !existed || p.EKS.StartsOver(p.Base(), old, cluster) {
			continue
		}
		for _, change := range p.EKS.ClusterReplacements(p.Base(), cluster) {
			finding := analysis.Finding{
				Subject: cluster,
				Cause:   change.Argument,
				At:      change.After,
				Message: fmt.Sprintf("%s, which EKS cannot do in place, so %s; undo the change, or build a second cluster beside it", describe(old, change), replacement(cluster)),
				Symptom: "aws_eks_cluster must be replaced",
			}
			if keep, leavesV17 := cluster.KeepV17Names(old); leavesV17 && change.Argument == model.RoleArgument {
				finding.Message = fmt.Sprintf("%s, because the module names it otherwise from v18 on, so %s; keep the names of v17", describe(old, change), replacement(cluster))
				finding.Fix = analysis.Unsafe("Keep the names of v17", "the role and the security group keep their old names for good", keep)
			}
			reportChange(p, cluster, finding)
		}
	}
}

func describe(cluster *model.Cluster, change model.Replacement) string {
	switch {
	case change.Argument == model.EncryptionArgument:
		return fmt.Sprintf("%s loses its %s", cluster, change.Setting())
	case value.Same(change.Before, change.After):
		return fmt.Sprintf("the %s of %s changes how it is named", change.Setting(), cluster)
	}
	return fmt.Sprintf("the %s of %s changes from %q to %q", change.Setting(), cluster, change.Before, change.After)
}
