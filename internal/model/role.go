package model

import (
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Role is an IAM role that the root creates.
type Role struct {
	Entity
	// Call is nil for an aws_iam_role resource.
	Call *Call
	// Name is null when it is generated, as from a prefix.
	Name value.Value
	Path value.Value
	// ARNAttr and NameAttr are the attributes or outputs by which code refers to the role.
	ARNAttr, NameAttr value.Value

	trust func() policy.Document
	// own returns what the role's own block or module grants.
	own     func() Grants
	granted *Grants
}

// Roles returns the roles in sight, those that registry modules make included.
func (m *Model) Roles() []*Role {
	return collect(m, func(m *Model) []*Role {
		var roles []*Role
		for _, o := range m.Config.Objects("aws_iam_role") {
			roles = append(roles, roleResource(o))
		}
		for _, call := range m.allCalls() {
			roles = append(roles, moduleRoles(call)...)
		}
		for _, c := range m.Compute() {
			if c.Call != nil && c.Call.Release.AtLeast("18") {
				roles = append(roles, computeRole(c))
			}
		}
		return existing(roles)
	})
}

func roleResource(o *eval.Object) *Role {
	return &Role{
		Entity: *Block(o), Name: o.Args.Get("name"), Path: o.Args.Get("path").Or(rootPath),
		ARNAttr: o.Attr("arn"), NameAttr: o.Attr("name"),
		trust: func() policy.Document {
			trust := policy.Read(o.Args.Get("assume_role_policy"))
			if o.Ignores("assume_role_policy") {
				return policy.Document{Open: true}
			}
			return trust
		},
		own: func() Grants {
			grants := Grants{PolicyARNs: o.Args.Get("managed_policy_arns").Elements()}
			for _, inline := range o.Args.Blocks("inline_policy") {
				grants.Inline = grants.Inline.With(policy.Read(inline.Get("policy")))
			}
			return grants
		},
	}
}

var rootPath = value.NewString("/")

// Trust returns the role's trust policy.
func (r *Role) Trust() policy.Document { return r.trust() }

// TrustSetting returns the argument that gives the role its trust policy, or else its block.
func (r *Role) TrustSetting() value.Value {
	if r.Call != nil {
		return r.Args
	}
	return r.Args.Get("assume_role_policy")
}

// String returns what messages call the role: its name if that is known, else its block.
func (r *Role) String() string {
	if r.Name.Known() && !r.Name.Unset() {
		return r.Name.String()
	}
	return r.Object.Address()
}

// RoleOf returns the role in sight that v is the ARN or the name of, or nil.
func (m *Model) RoleOf(v value.Value) *Role {
	index := once(m, indexRoles)
	for _, ref := range v.Refs() {
		if role := index.byAttribute[ref.String()]; role != nil {
			return role
		}
		if o := objectOf(ref); o.Type == "data.aws_iam_role" && ref.Attr() != "name" {
			return m.RoleOf(o.Args.Get("name"))
		}
	}
	if role := index.byName[v.Identity()]; role != nil {
		return role
	}
	return index.byName[ownRoleName(v).Identity()]
}

// ownRoleName returns the name in an ARN that is put together around the caller's account id, and else an unknown.
// With any other account it may name a role of the same name elsewhere.
func ownRoleName(arn value.Value) value.Value {
	pieces := arn.Pieces()
	for i := 1; i < len(pieces); i++ {
		text, _ := pieces[i].Text()
		if rest, ok := strings.CutPrefix(text, ":role/"); ok && eval.ObjectOf(pieces[i-1], "data.aws_caller_identity") != nil {
			name := value.NewString(rest[strings.LastIndex(rest, "/")+1:])
			return value.Concat(append([]value.Value{name}, pieces[i+1:]...)...)
		}
	}
	return value.Fresh("no role name")
}

// RolesIn returns the roles in sight that v mentions.
func (m *Model) RolesIn(v value.Value) []*Role {
	var roles []*Role
	for _, ref := range v.Mentions() {
		if role := once(m, indexRoles).byAttribute[ref.String()]; role != nil {
			roles = append(roles, role)
		}
	}
	return roles
}

type roleIndex struct {
	byAttribute map[string]*Role
	byName      map[value.Identity]*Role
}

func indexRoles(m *Model) roleIndex {
	index := roleIndex{map[string]*Role{}, map[value.Identity]*Role{}}
	for _, role := range m.Roles() {
		for _, attribute := range []value.Value{role.ARNAttr, role.NameAttr} {
			ref := attribute.Refs()[0]
			index.byAttribute[ref.String()] = role
			// The object that holds the attribute stands for the role too.
			index.byAttribute[value.Ref{Target: ref.Target, Path: ref.Path[:len(ref.Path)-1]}.String()] = role
		}
		if role.Call == nil {
			index.byAttribute[role.Object.Address()+".id"] = role
		}
		if _, taken := index.byName[role.Name.Identity()]; taken {
			index.byName[role.Name.Identity()] = nil // Two accounts may use one name.
		} else if !role.Name.Unset() {
			index.byName[role.Name.Identity()] = role
		}
	}
	return index
}
