package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// ClusterService is the principal that assumes a cluster's role.
const ClusterService = "eks.amazonaws.com"

// ServiceRole is a role in sight that is handed to an AWS service, for a cluster, a managed group or a Fargate profile.
type ServiceRole struct {
	*Role
	User Subject
	// UserName is what messages call the user, and ARN is its argument.
	UserName string
	ARN      value.Value
	// Service is the principal that has to assume the role.
	Service string
}

// ServiceRoles returns each use of a role by EKS.
func (m *Model) ServiceRoles() []ServiceRole {
	var uses []ServiceRole
	add := func(user Subject, name string, arn value.Value, service string) {
		if role := m.RoleOf(arn); role != nil {
			uses = append(uses, ServiceRole{role, user, name, arn, service})
		}
	}
	for _, c := range m.Clusters() {
		if c.OnOutpost() == value.No {
			add(c, c.String(), c.RoleARN, ClusterService)
		}
	}
	services := map[ComputeKind]string{ManagedGroup: "ec2.amazonaws.com", FargateProfile: "eks-fargate-pods.amazonaws.com"}
	for _, c := range m.Compute() {
		if service := services[c.Kind]; service != "" {
			add(c, c.String(), c.RoleARN, service)
		}
	}
	return uses
}

// TrustsOnlyFor reports whether the role's trust policy serves this one kind of use: nothing else refers to the role,
// and no other role shares the place where principal is written.
func (m *Model) TrustsOnlyFor(use ServiceRole, principal value.Value) bool {
	users := map[*eval.Object]bool{}
	for _, other := range m.ServiceRoles() {
		if other.Role == use.Role && other.Service != use.Service {
			return false
		}
		users[other.User.Declared().Object] = true
	}
	shares := func(r *Role) bool { return r != use.Role && r.trustsFrom(principal.Origin()) }
	refers := func(o *eval.Object) bool {
		grants := strings.HasPrefix(o.Type, "aws_iam_") && strings.Contains(o.Type, "policy")
		return !grants && !users[o] && o != use.Object && use.Object.MentionedIn(o.Args)
	}
	return !slices.ContainsFunc(m.Roles(), shares) && !slices.ContainsFunc(m.blocks(), refers)
}

func (r *Role) trustsFrom(site *value.Site) bool {
	here := func(id value.Value) bool { return samePlace(id.Origin(), site) }
	for _, statement := range r.Trust().Statements {
		for _, principal := range statement.Principals {
			if slices.ContainsFunc(principal.IDs.Elements(), here) {
				return true
			}
		}
	}
	return false
}

// SharesTrustCode reports whether a list of the role's principals is written in code that gives other roles others.
func (m *Model) SharesTrustCode(role *Role, principals value.Value) bool {
	return m.widensOthers(role, func(other *Role) bool {
		return slices.ContainsFunc(principals.Elements(), func(id value.Value) bool { return other.trustsFrom(id.Origin()) })
	})
}
