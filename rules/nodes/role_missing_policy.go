package nodes

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var roleMissingPolicy = &analysis.Rule{ID: "node-role-missing-policy", Severity: analysis.Warning, Run: checkRoleMissingPolicy}

// need is a policy that a node needs, and an action that shows another policy to cover it.
type need struct{ label, policy, action, without string }

var (
	workerNeed   = need{"worker", "AmazonEKSWorkerNodePolicy", "ec2:DescribeInstances", "its nodes cannot register with the cluster"}
	registryNeed = need{"registry", "AmazonEC2ContainerRegistryPullOnly", "ecr:BatchGetImage", "its nodes cannot pull the images of the CNI and kube-proxy, and never become Ready"}
	cniNeed      = need{"cni", "AmazonEKS_CNI_Policy", model.CNIAction, "the VPC CNI cannot give pods addresses, and its nodes never become Ready"}
)

func checkRoleMissingPolicy(p *analysis.Pass) {
	for _, g := range p.EKS.ManagedGroups() {
		role := p.EKS.RoleOf(g.RoleARN)
		if role == nil || g.Exists != value.Yes || p.EKS.Emulated(g) {
			continue
		}
		grants := p.EKS.GrantsOf(role)
		grants.PolicyARNs = slices.DeleteFunc(slices.Clone(grants.PolicyARNs), func(arn value.Value) bool {
			return slices.Contains(facts.NodeGroups().UnrelatedPolicies, model.ManagedPolicyName(arn))
		})
		for _, n := range []need{workerNeed, registryNeed} {
			if grants.Allows(n.action) == value.No {
				p.Report(missingPolicy(p, g, role, n))
			}
		}
		if grants.Allows(cniNeed.action) == value.No && runsVPCCNI(p, g) {
			checkCNIRole(p, g, role)
		}
	}
}

func missingPolicy(p *analysis.Pass, g *model.Compute, role *model.Role, n need) analysis.Finding {
	return analysis.Finding{
		Subject: role, Cause: n.policy,
		Message: fmt.Sprintf("the role of %s lacks %s, so %s; attach that policy", g, n.policy, n.without),
		Symptom: "NodeCreationFailure: Unhealthy nodes in the kubernetes cluster",
		Related: notesOn(g.RoleARN, "the group is given the role here"),
		Fix:     analysis.Unsafe("Attach "+n.policy, "the nodes gain its permissions", p.EKS.AttachNodePolicy(role, n.policy, n.label)),
	}
}

// runsVPCCNI reports whether the group's cluster certainly gets IPv4 addresses from the VPC CNI, as the root sets it up.
func runsVPCCNI(p *analysis.Pass, g *model.Compute) bool {
	return g.Cluster != nil && g.Cluster.IPFamily.Is("ipv4") == value.Yes &&
		!p.EKS.MayRunOtherCNI(g.Target) && !p.EKS.Opaque(g.Target)
}

// checkCNIRole reports a node role without the CNI's policy, unless the CNI has a role of its own in time.
func checkCNIRole(p *analysis.Pass, g *model.Compute, role *model.Role) {
	bindings := p.EKS.CNIBindings(g.Target)
	inTime := slices.ContainsFunc(bindings, func(b model.Binding) bool { return !arrivesAfter(p, g, b) })
	late := len(bindings) > 0
	if inTime || late && !p.IsNew(g.Cluster) || !late && p.EKS.HasCNIRole() {
		return
	}
	finding := missingPolicy(p, g, role, cniNeed)
	if late {
		finding.IfNew = true
		finding.Message = fmt.Sprintf("the role of %s lacks %s, and the CNI's own role arrives with an add-on that waits for the group, so its nodes never become Ready; "+
			"attach that policy, or set before_compute = true on the add-on", g, cniNeed.policy)
	}
	if flag := g.CNIPolicySwitch(); flag.Written() {
		finding.At, finding.Fix.Changes = flag, []edit.Change{g.AttachCNIPolicy()}
	}
	p.Report(finding)
}

func arrivesAfter(p *analysis.Pass, g *model.Compute, b model.Binding) bool {
	addon := p.EKS.AddonBehind(b)
	return addon != nil && addon.Object == g.Object && addon.Exists == value.Yes && addon.BeforeCompute.Truth() == value.No
}
