package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/model/awsauth"
	"github.com/ekscheck/ekscheck/internal/value"
)

// AdmittedByEKS reports whether EKS itself gives its role access, in aws-auth or by an access entry.
func (c *Compute) AdmittedByEKS() bool { return c.Kind != SelfManagedGroup }

// RoleARNs returns the roles that the code names: those of the mappings, and those in a module's lists of node roles.
func (a *AWSAuth) RoleARNs() []value.Value {
	arns := arnsOf(a.Roles)
	if a.Call != nil {
		for _, kind := range []NodeMapping{LinuxNodes, WindowsNodes, FargateNodes} {
			arns = append(arns, a.Call.flag(kind.input).Elements()...)
		}
	}
	return arns
}

// UserARNs returns the principals of mapUsers.
func (a *AWSAuth) UserARNs() []value.Value { return arnsOf(a.Users) }

func arnsOf(list awsauth.List) []value.Value {
	var arns []value.Value
	for _, mapping := range list.Mappings() {
		if pattern, ok := list.Pattern(mapping.Item); ok && isSSOLookup(pattern.ARN, "arn") {
			mapping = pattern
		}
		if !mapping.ARN.Unset() {
			arns = append(arns, mapping.ARN)
		}
	}
	return arns
}

// Mapped returns all that a block maps, with the roles that the eks module adds for its own compute.
func (m *Model) Mapped(a *AWSAuth) []Principal {
	known := once(m, func(*Model) map[*AWSAuth][]Principal { return map[*AWSAuth][]Principal{} })
	if _, done := known[a]; done {
		return known[a]
	}
	arns := slices.Concat(a.RoleARNs(), a.UserARNs())
	for _, c := range m.Compute() {
		if c.Object == a.Object {
			arns = append(arns, c.RoleARN)
		}
	}
	principals := make([]Principal, len(arns))
	for i, arn := range arns {
		principals[i] = m.PrincipalOf(arn)
	}
	known[a] = principals
	return principals
}

// Maps says whether Terraform puts a principal in a cluster's aws-auth. A malformed list may be meant to.
func (m *Model) Maps(target Target, p Principal) value.Truth {
	return value.Any(m.AWSAuthsOf(target), func(a *AWSAuth) value.Truth {
		if mapped := value.Any(m.Mapped(a), p.Is); mapped != value.No || len(a.Roles.Flaws()) == 0 {
			return mapped.And(a.Exists)
		}
		return value.Maybe
	})
}

// ReplacesRoles reports whether every apply overwrites mapRoles, and with it whatever EKS has put there.
func (a *AWSAuth) ReplacesRoles() bool {
	if a.Call != nil {
		return a.Call.flag(manageFlag).Or(a.Call.flag("manage_aws_auth")).Truth() == value.Yes
	}
	ignored := slices.ContainsFunc([]string{"data.mapRoles", "manifest.data.mapRoles", "yaml_body"}, a.Object.Ignores)
	return a.Exists == value.Yes && a.Roles.Written() && !ignored
}

// ComputeWithRole returns the compute of a cluster that certainly has a role.
func (m *Model) ComputeWithRole(target Target, p Principal) []*Compute {
	return once(m, func(m *Model) map[principalKey][]*Compute {
		index := map[principalKey][]*Compute{}
		for _, c := range m.AllCompute() {
			if c.Exists == value.Yes && !c.RoleARN.Unset() {
				key := m.PrincipalOf(c.RoleARN).on(c.Target)
				index[key] = append(index[key], c)
			}
		}
		return index
	})[p.on(target)]
}
