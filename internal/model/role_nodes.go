package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// NodeRoute is what the roles of a cluster's nodes offer pods that have no role of their own.
type NodeRoute struct {
	// MayWork is true when a node role in sight has the permissions, or policies that cannot be read.
	MayWork bool
	// Unseen is true when some node role, or all compute, is out of sight.
	Unseen bool
	// Uncertain is true when it is not even known whether a group with such a role exists.
	Uncertain bool
	// CutOff is a group whose role the pods cannot reach.
	CutOff *Compute
}

// NodeRouteFor says whether pods get an action from their nodes. With behindHopLimit, a group whose metadata service
// answers only one hop offers them nothing.
func (m *Model) NodeRouteFor(target Target, action string, behindHopLimit bool) NodeRoute {
	compute := m.ComputeOf(target)
	certain := func(c *Compute) bool { return c.Target == target }
	route := NodeRoute{Unseen: !slices.ContainsFunc(compute, certain) || len(m.PossibleCompute(target)) > 0}
	for _, c := range where(compute, func(c *Compute) bool { return c.Kind != FargateProfile }) {
		switch role := m.RoleOf(c.RoleARN); {
		case role == nil:
			route.Unseen, route.Uncertain = true, route.Uncertain || c.Exists != value.Yes
		case behindHopLimit && c.Exists == value.Yes && c.IMDS().Access == IMDSOneHop:
			route.CutOff = c
		case m.GrantsOf(role).Allows(action) != value.No:
			route.MayWork = true
		}
	}
	route.MayWork = route.MayWork || slices.ContainsFunc(m.spareNodeRoles(), func(r *Role) bool { return m.GrantsOf(r).Allows(action) != value.No })
	return route
}

// spareNodeRoles returns the roles for nodes that no group in sight uses, such as those of Karpenter's nodes and of
// bare Auto Scaling groups.
func (m *Model) spareNodeRoles() []*Role {
	used := map[*Role]bool{}
	for _, c := range m.Compute() {
		used[m.RoleOf(c.RoleARN)] = true
	}
	isWorkerPolicy := func(arn value.Value) bool { return strings.HasPrefix(ManagedPolicyName(arn), "AmazonEKSWorkerNode") }
	return where(m.Roles(), func(r *Role) bool {
		return !used[r] && r.forNodes() && slices.ContainsFunc(m.GrantsOf(r).PolicyARNs, isWorkerPolicy)
	})
}

func (r *Role) forNodes() bool {
	return r.Trust().Trusts("ec2.amazonaws.com", "sts:AssumeRole") == value.Yes
}
