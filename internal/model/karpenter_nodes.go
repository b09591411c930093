package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// KarpenterNodes are the instances that Karpenter launches with one role.
type KarpenterNodes struct {
	// Entity is the EC2NodeClass, or else the module that makes the role and installs Karpenter.
	Entity
	Target
	// Role is nil when it is out of sight.
	Role *Role
	// At is what names the role.
	At      value.Value
	Windows bool
}

// KarpenterNodes returns one item for each node class, and one for a role of eks-blueprints-addons that the classes in
// sight leave open.
func (m *Model) KarpenterNodes() []*KarpenterNodes {
	return collect(m, func(m *Model) []*KarpenterNodes {
		var all []*KarpenterNodes
		for _, class := range m.KubeObjects("EC2NodeClass") {
			all = append(all, m.classNodes(class))
		}
		if len(all) > 0 && !slices.ContainsFunc(all, func(n *KarpenterNodes) bool { return n.Role == nil }) {
			return all
		}
		for _, call := range m.calls(facts.BlueprintsAddons, "") {
			role := m.RoleOf(call.Attr(blueprintsNodeARN))
			if role != nil && !slices.ContainsFunc(all, func(n *KarpenterNodes) bool { return n.Role == role }) {
				entity := role.onlyIf(call.Input("create_kubernetes_resources").Or(on))
				all = append(all, &KarpenterNodes{Entity: entity, Target: m.targetNamed(call.Input("cluster_name")), Role: role, At: call.Input("enable_karpenter")})
			}
		}
		return existing(all)
	})
}

func (m *Model) classNodes(class *KubeObject) *KarpenterNodes {
	spec := class.In("spec")
	n := &KarpenterNodes{Entity: class.Entity, Target: class.Target, At: spec.Field("role"), Role: m.RoleOf(spec.Field("role"))}
	if n.At.Unset() {
		n.At = spec.Field("instanceProfile")
		n.Role = m.roleOfProfile(n.At)
	}
	n.Windows = spec.Field("amiFamily").HasPrefix("Windows") == value.Yes ||
		slices.ContainsFunc(spec.Each("amiSelectorTerms"), func(term Fields) bool { return term.Field("alias").HasPrefix("windows") == value.Yes })
	return n
}

// roleOfProfile returns the role in sight behind the name or the ARN of an instance profile, or nil.
func (m *Model) roleOfProfile(v value.Value) *Role {
	for _, profile := range m.Config.Objects("aws_iam_instance_profile") {
		if value.Same(v, profile.Attr("name")) || value.Same(v, profile.Attr("arn")) {
			return m.RoleOf(profile.Args.Get("role"))
		}
	}
	o, output := eval.Referent(v, func(o *eval.Object, output string) bool {
		return m.CallOf(o) != nil && profileOutput().MatchString(output)
	})
	switch {
	case o == nil:
		return nil
	case o.Source.Subdir == karpenterFolder:
		return m.RoleOf(submoduleNodeRole(m.CallOf(o)))
	}
	return m.RoleOf(o.Attr(profileOutput().ReplaceAllString(output.Attr(), "iam_role_arn")))
}

// profileOutput matches the end of a module's output for an instance profile. That for its role stands beside it.
var profileOutput = lazy.Regexp(`(iam_)?instance_profile_(name|id|arn)$`)

// submoduleNodeRole returns the ARN of the node role that the Karpenter submodule makes or is given.
func submoduleNodeRole(call *Call) value.Value {
	if call.Release.Below("20") {
		return ownOrGiven(call.Input("create_iam_role"), call.Attr("role_arn"), call.Input("iam_role_arn"))
	}
	return ownOrGiven(call.Input("create_node_iam_role"), call.Attr("node_iam_role_arn"), call.Input("node_iam_role_arn"))
}

// IsKarpenterRole reports whether Karpenter's nodes on a cluster certainly run as a principal.
func (m *Model) IsKarpenterRole(target Target, p Principal) bool {
	return slices.ContainsFunc(m.KarpenterNodes(), func(n *KarpenterNodes) bool {
		return n.Exists == value.Yes && n.Target == target && n.Role != nil && n.Role == p.Role
	}) || slices.ContainsFunc(m.calls(facts.EKS, karpenterFolder), func(call *Call) bool {
		return m.targetNamed(call.Input("cluster_name")) == target && m.PrincipalOf(submoduleNodeRole(call)).Is(p) == value.Yes
	})
}
