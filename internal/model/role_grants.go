package model

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Grants are the permissions of a role.
type Grants struct {
	// PolicyARNs are the attached policies. One that only may be attached is an unknown.
	PolicyARNs []value.Value
	// Inline holds the statements of the inline policies and of the attached policies in sight.
	Inline policy.Document
	// Flags holds the attach_*_policy inputs of the module that makes the role, by the name in their middle.
	Flags map[string]value.Truth

	// escapes reports whether a module out of sight is given the role, and so may attach anything. It is costly to tell.
	escapes func() bool
}

// open reports whether the role may have policies that are not listed.
func (g Grants) open() bool { return g.Inline.Open || g.escapes != nil && g.escapes() }

// Allows says whether the grants cover an action. A policy that cannot be read may cover any.
func (g Grants) Allows(action string) value.Truth {
	covers := func(patterns []string) bool {
		return slices.ContainsFunc(patterns, func(p string) bool { return policy.Like(p, action) })
	}
	byFlag := value.Any(slices.Collect(maps.Keys(g.Flags)), func(flag string) value.Truth {
		return g.Flags[flag].And(value.TruthOf(covers(facts.Permissions().Flags[flag])))
	})
	byPolicy := value.Any(g.PolicyARNs, func(arn value.Value) value.Truth {
		if managed, ok := facts.ManagedPolicyNamed(ManagedPolicyName(arn)); ok {
			return value.TruthOf(covers(managed.Allows))
		}
		return value.Maybe
	})
	allowed := byFlag.Or(byPolicy).Or(g.Inline.Allows(action))
	if allowed == value.No && g.open() {
		return value.Maybe
	}
	return allowed
}

// ManagedPolicyName returns the name of the AWS managed policy that an ARN or a lookup stands for, in any partition
// and under any path. It is empty for any other policy.
func ManagedPolicyName(arn value.Value) string {
	if lookup := eval.ObjectOf(arn, "data.aws_iam_policy"); lookup != nil && lookup.Args.Get("arn").Unset() {
		name, _ := lookup.Args.Get("name").Text()
		return name
	}
	_, name := SplitManagedPolicy(arn)
	return name
}

// managedPolicyPath stands between the partition and the path in the ARN of an AWS managed policy.
const managedPolicyPath = ":iam::aws:policy/"

// SplitManagedPolicy returns the path and the name in the ARN of an AWS managed policy. Both are empty for any other.
func SplitManagedPolicy(arn value.Value) (folder, name string) {
	_, rest, _ := strings.Cut(arn.Suffix(), managedPolicyPath)
	return path.Split(rest)
}

// GrantsOf returns all that is attached to a role, or may be.
func (m *Model) GrantsOf(role *Role) Grants {
	if role.granted != nil {
		return *role.granted
	}
	grants, index := role.own(), once(m, indexAttachments)
	for _, a := range index.byRole[role] {
		grants = a.addTo(grants, a.exists)
	}
	for _, a := range index.unresolved {
		if !a.role.Known() || !role.Name.Known() {
			grants = a.addTo(grants, value.Equal(a.role, role.NameAttr).And(value.Maybe))
		}
	}
	grants.Inline.Open = grants.Inline.Open || m.Config.Incomplete()
	grants.escapes = func() bool { return once(m, findEscapedRoles)[role] }
	grants.PolicyARNs = slices.DeleteFunc(slices.Clone(grants.PolicyARNs), func(arn value.Value) bool {
		document, inSight := m.customerPolicy(arn)
		grants.Inline = grants.Inline.With(document)
		return inSight
	})
	role.granted = &grants
	return grants
}

// customerPolicy returns the document of a policy that the root creates.
func (m *Model) customerPolicy(arn value.Value) (policy.Document, bool) {
	o, _ := eval.Referent(arn, func(o *eval.Object, _ string) bool {
		return o.Type == "aws_iam_policy" || o.Source.Package == facts.IAM && o.Source.Subdir == "modules/iam-policy"
	})
	if o == nil {
		return policy.Document{}, false
	}
	return policy.Read(o.Args.Get("policy")), true
}

// attachment is a resource that gives a role a policy.
type attachment struct {
	role, policyARN, inline value.Value
	exists                  value.Truth
}

func (a attachment) addTo(g Grants, attached value.Truth) Grants {
	switch {
	case attached == value.No:
	case attached == value.Yes && a.policyARN.Unset():
		g.Inline = g.Inline.With(policy.Read(a.inline))
	case attached == value.Yes:
		g.PolicyARNs = append(g.PolicyARNs, a.policyARN)
	default:
		g.PolicyARNs = append(g.PolicyARNs, value.Fresh("a policy that may be attached", a.policyARN))
	}
	return g
}

type attachmentIndex struct {
	byRole     map[*Role][]attachment
	unresolved []attachment
}

func indexAttachments(m *Model) attachmentIndex {
	index := attachmentIndex{byRole: map[*Role][]attachment{}}
	for _, a := range m.attachments() {
		if role := m.RoleOf(a.role); role != nil {
			index.byRole[role] = append(index.byRole[role], a)
			continue
		}
		mentioned := m.RolesIn(a.role)
		for _, role := range mentioned {
			a.exists = value.Maybe
			index.byRole[role] = append(index.byRole[role], a)
		}
		if len(mentioned) == 0 {
			index.unresolved = append(index.unresolved, a)
		}
	}
	return index
}

type escapedRoles map[*Role]bool

func findEscapedRoles(m *Model) escapedRoles {
	escaped := escapedRoles{}
	for _, call := range m.OpaqueCalls() {
		for _, role := range m.RolesIn(call.Args) {
			escaped[role] = true
		}
	}
	return escaped
}

func (m *Model) attachments() []attachment {
	var all []attachment
	for _, o := range m.Config.Objects("aws_iam_role_policy_attachment", "aws_iam_policy_attachment", "aws_iam_role_policy_attachments_exclusive") {
		for _, role := range o.Args.Get("role").Or(o.Args.Get("roles"), o.Args.Get("role_name")).Elements() {
			for _, arn := range o.Args.Get("policy_arn").Or(o.Args.Get("policy_arns")).Elements() {
				all = append(all, attachment{role: role, policyARN: arn, exists: o.Exists})
			}
		}
	}
	for _, o := range m.Config.Objects("aws_iam_role_policy") {
		all = append(all, attachment{role: o.Args.Get("role"), inline: o.Args.Get("policy"), exists: o.Exists})
	}
	return all
}

// MayBorrowGrants reports whether a role may get permissions that are not attached to it: by assuming another role,
// or from a bucket's policy. Within one account it is enough that the other side names it.
func (m *Model) MayBorrowGrants(role *Role) bool {
	names := func(d policy.Document) bool {
		return slices.ContainsFunc(d.Statements, func(s policy.Statement) bool {
			return slices.ContainsFunc(s.IDs("AWS"), func(id value.Value) bool { return m.PrincipalOf(id).Resembles(m.PrincipalOf(role.ARNAttr)) })
		})
	}
	return m.GrantsOf(role).Allows("sts:AssumeRole") != value.No ||
		slices.ContainsFunc(m.Roles(), func(other *Role) bool { return other != role && names(other.Trust()) }) ||
		slices.ContainsFunc(m.Config.Objects("aws_s3_bucket_policy"), func(o *eval.Object) bool { return names(policy.Read(o.Args.Get("policy"))) })
}

// RoleAllows says whether the role that v names may do an action. One out of sight may do any.
func (m *Model) RoleAllows(v value.Value, action string) value.Truth {
	if role := m.RoleOf(v); role != nil {
		return m.GrantsOf(role).Allows(action)
	}
	return value.Maybe
}
