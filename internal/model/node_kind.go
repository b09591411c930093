package model

import (
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

const hybridRoleFolder = "modules/hybrid-node-role"

// NodeMapping is how aws-auth must map one kind of node.
type NodeMapping struct {
	Username string
	Groups   []string
	// EntryType is the type of the access entry that does the same.
	EntryType string
	// input is the eks module's list of the roles that it maps in this way.
	input string
}

// The kinds of node.
var (
	LinuxNodes   = NodeMapping{"system:node:{{EC2PrivateDNSName}}", []string{"system:bootstrappers", "system:nodes"}, "EC2_LINUX", "aws_auth_node_iam_role_arns_non_windows"}
	WindowsNodes = NodeMapping{LinuxNodes.Username, []string{"eks:kube-proxy-windows", "system:bootstrappers", "system:nodes"}, "EC2_WINDOWS", "aws_auth_node_iam_role_arns_windows"}
	FargateNodes = NodeMapping{"system:node:{{SessionName}}", []string{"system:bootstrappers", "system:nodes", "system:node-proxier"}, "FARGATE_LINUX", "aws_auth_fargate_profile_pod_execution_role_arns"}
	HybridNodes  = NodeMapping{FargateNodes.Username, LinuxNodes.Groups, "HYBRID_LINUX", ""}
)

// NodeMapping returns how its role must be mapped.
func (c *Compute) NodeMapping() NodeMapping {
	switch {
	case c.Kind == FargateProfile:
		return FargateNodes
	case SystemOf(c.AMIType()) == Windows:
		return WindowsNodes
	}
	return LinuxNodes
}

// KindOfNodes returns the kind of node that has a role, going by the compute in sight, then by what the role is for,
// and then by the user name and the groups that it is given.
func (m *Model) KindOfNodes(target Target, role Principal, username, groups value.Value) NodeMapping {
	switch compute := m.ComputeWithRole(target, role); {
	case len(compute) > 0:
		return compute[0].NodeMapping()
	case groups.Has("system:node-proxier") == value.Yes:
		return FargateNodes
	case groups.Has("eks:kube-proxy-windows") == value.Yes:
		return WindowsNodes
	case role.forHybridNodes() || username.Is(HybridNodes.Username) == value.Yes:
		return HybridNodes
	}
	return LinuxNodes
}

// forHybridNodes reports whether the role is one for machines outside AWS, which get it from one of two services.
func (p Principal) forHybridNodes() bool {
	if p.Role == nil {
		o, _ := eval.Referent(p.ARN, func(o *eval.Object, _ string) bool {
			return o.Source.Package == facts.EKS && o.Source.Subdir == hybridRoleFolder
		})
		return o != nil
	}
	trusts := func(service string) value.Truth { return p.Role.Trust().Trusts(service, "sts:AssumeRole") }
	return !p.Role.forNodes() && value.Any([]string{"ssm.amazonaws.com", "rolesanywhere.amazonaws.com"}, trusts) == value.Yes
}
