package access

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var karpenterNodeAccess = &analysis.Rule{ID: "controller-karpenter-node-access", Severity: analysis.Warning, Run: checkKarpenterNodeAccess}

func checkKarpenterNodeAccess(p *analysis.Pass) {
	seen := map[*model.Role]bool{}
	for _, nodes := range p.EKS.KarpenterNodes() {
		if nodes.Role == nil || nodes.Cluster == nil || nodes.Exists != value.Yes || seen[nodes.Role] {
			continue
		}
		seen[nodes.Role] = true
		// An aws-auth that Terraform does not own may have been edited by hand, but not for a role that is yet to come.
		byHand := nodes.Cluster.ModeIs(model.APIOnly) != value.Yes && !slices.ContainsFunc(p.EKS.AWSAuthsOf(nodes.Target), (*model.AWSAuth).ReplacesRoles)
		if mayHaveAccess(p.EKS, nodes) || byHand && !p.IsNew(nodes.Role) && !lostEntry(p, nodes) {
			continue
		}
		f := analysis.Finding{
			Subject: nodes, At: nodes.At, IfNew: byHand && p.IsNew(nodes.Role),
			Symptom: "Node not registered with cluster",
			Related: []analysis.Note{{At: nodes.Role.Args, Text: "the role is made here"}},
		}
		advice := "give the role an access entry of a node type"
		if nodes.Cluster.ModeIs(model.BothModes, model.APIOnly) != value.Yes {
			advice = "map the role in aws-auth"
		} else if !nodes.Windows {
			f.Fix = analysis.Unsafe("Give the role an access entry", admitsNodes, p.EKS.AdmitNodes(nodes))
		}
		f.Message = fmt.Sprintf("Karpenter's node role, from %s, has no access to %s, so its instances will launch but never join; %s", nodes.Role.Object.Address(), nodes.Cluster, advice)
		p.Report(f)
	}
}

func mayHaveAccess(m *model.Model, nodes *model.KarpenterNodes) bool {
	role := m.PrincipalOf(nodes.Role.ARNAttr)
	shared := value.Any(m.ComputeOf(nodes.Target), func(group *model.Compute) value.Truth { return m.PrincipalOf(group.RoleARN).Is(role) })
	return m.HasEntry(nodes.Target, role).Or(m.Maps(nodes.Target, role)).Or(shared) != value.No || m.Opaque(nodes.Target) || m.NodesAdmittedElsewhere()
}

// lostEntry reports whether the change destroys the access entry by which the role has joined so far.
func lostEntry(p *analysis.Pass, nodes *model.KarpenterNodes) bool {
	base := p.Base()
	if base == nil {
		return false
	}
	role, existed := model.Counterpart(base, p.EKS, nodes.Role)
	return existed && slices.ContainsFunc(base.AccessEntries(), func(e *model.AccessEntry) bool {
		return e.Principal.Role == role && e.Exists == value.Yes && !p.EKS.Config.Forgets(p.EKS.Config.Moved(e.Address))
	})
}
