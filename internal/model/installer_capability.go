package model

import (
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// capability is a controller, such as Argo CD, that EKS runs for a cluster.
type capability struct {
	Target
	role value.Value
}

// capabilities returns those that are a cluster's, or may be.
func (m *Model) capabilities(target Target) []capability {
	var all []capability
	for _, o := range m.Config.Objects("aws_eks_capability") {
		all = append(all, capability{m.targetNamed(o.Args.Get("cluster_name")), o.Args.Get("role_arn")})
	}
	for _, call := range m.calls(facts.EKS, "modules/capability") {
		role := ownOrGiven(call.Input("create_iam_role"), call.Attr("iam_role_arn"), call.Input("iam_role_arn"))
		all = append(all, capability{m.targetNamed(call.Input("cluster_name")), role})
	}
	return where(all, func(c capability) bool { return c.Is(target) != value.No })
}
