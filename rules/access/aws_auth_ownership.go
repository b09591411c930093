package access

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var awsAuthOwnership = &analysis.Rule{ID: "aws-auth-ownership", Severity: analysis.Warning, Run: checkAWSAuthOwnership}

const takesOverRoles = "Terraform takes over mapRoles"

func checkAWSAuthOwnership(p *analysis.Pass) {
	for _, resource := range p.EKS.AuthResources() {
		switch {
		case resource.Auth.Cluster.ModeIs(model.ConfigMapOnly) != value.Yes:
		case resource.NeedsVacancy() && p.IsNew(resource):
			checkCreatedTwice(p, resource)
		case resource.Patch && p.IsNew(resource.Auth.Cluster):
			checkNeverCreated(p, resource)
		}
	}
}

func checkCreatedTwice(p *analysis.Pass, resource *model.AuthResource) {
	auth := resource.Auth
	groups := p.EKS.ComputeOf(auth.Target)
	first := slices.IndexFunc(groups, func(group *model.Compute) bool {
		return group.Target == auth.Target && group.Exists == value.Yes && group.AdmittedByEKS() && (!p.IsNew(group) || !p.EKS.WaitsFor(group, resource))
	})
	if first < 0 {
		return
	}
	f := analysis.Finding{
		Subject: resource, Cause: "created-twice", At: resource.Switch(), IfNew: true,
		Message: fmt.Sprintf("Terraform creates aws-auth, but EKS creates it for %s, so the apply fails when EKS is first; write into the existing ConfigMap instead", groups[first]),
		Symptom: `configmaps "aws-auth" already exists`,
		Related: []analysis.Note{{At: groups[first].Args, Text: "EKS creates aws-auth along with this"}},
	}
	// Failing is better than succeeding and locking the nodes out.
	if len(leftOut(p.EKS, auth)) == 0 {
		effect := takesOverRoles + ", and sets no labels or annotations"
		if p.Side == analysis.Alone {
			effect += "; if Terraform has created the ConfigMap already, the next apply deletes it unless it is taken out of the state first"
		}
		f.Fix = analysis.Unsafe("Write into the ConfigMap that EKS creates", effect, p.EKS.PatchInstead(resource, groups[first]))
	}
	p.Report(f)
}

func checkNeverCreated(p *analysis.Pass, patch *model.AuthResource) {
	target := patch.Auth.Target
	created := slices.ContainsFunc(p.EKS.ComputeOf(target), (*model.Compute).AdmittedByEKS) ||
		slices.ContainsFunc(p.EKS.AuthResources(), func(r *model.AuthResource) bool { return !r.Patch && r.Auth.Is(target) != value.No })
	inSight := slices.ContainsFunc(p.EKS.AllCompute(), func(group *model.Compute) bool { return group.Target == target && group.Exists == value.Yes })
	if created || !inSight || p.EKS.Opaque(target) {
		return
	}
	p.Report(analysis.Finding{
		Subject: patch, Cause: "never-created", At: patch.Switch(), IfNew: true,
		Message: fmt.Sprintf("Terraform writes into aws-auth, but %s has only self-managed nodes, for which EKS does not create it, so the apply will fail; create the ConfigMap", target.Cluster),
		Symptom: `The ConfigMap "aws-auth" does not exist`,
		Fix:     analysis.Unsafe("Create the ConfigMap", takesOverRoles, patch.CreateFirst()),
	})
}
