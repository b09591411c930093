package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Principal is the IAM role or user that a value stands for, whatever the form in which it is written.
type Principal struct {
	ARN value.Value
	// Role is nil unless the root creates it.
	Role *Role

	// owner is the ARN up to its path. name is what follows the path, and null when Terraform generates it.
	owner, name value.Value
}

const ssoPrefix = "AWSReservedSSO_"

var (
	iamResource = lazy.Regexp(`:(role|user)/(.*/)?`)
	// generatedName matches the date and the counter with which Terraform ends a name that it makes up.
	generatedName = lazy.Regexp(`\d{8}[0-9a-f]*$`)
)

// PrincipalOf returns the principal that an ARN names.
func (m *Model) PrincipalOf(arn value.Value) Principal {
	unknown := value.Computed("a principal's name", arn)
	p := Principal{ARN: arn, Role: m.RoleOf(arn), owner: value.Computed("a principal's account", arn), name: unknown}
	outline := arn.Outline(decode.Hole)
	at := iamResource().FindStringSubmatchIndex(outline)
	if at != nil {
		p.owner = decode.Splice(arn, []decode.Replacement{{Start: at[3], End: len(outline), With: value.NewString("")}})
	}
	switch named := eval.ObjectOf(arn, "data.aws_iam_role", "aws_iam_user", "data.aws_iam_user"); {
	case p.Role != nil:
		p.name = p.Role.Name
	case at != nil:
		p.name = decode.Splice(arn, []decode.Replacement{{End: at[1], With: value.NewString("")}})
	case named != nil:
		p.name = named.Args.Get("name").Or(named.Args.Get("user_name"), unknown)
	case isSSOLookup(arn, "arn"):
		p.name = value.Concat(value.NewString(ssoPrefix), unknown)
	}
	return p
}

// Successor returns what a principal of the base is in this model: a role in sight may have moved.
func (m *Model) Successor(before Principal) Principal {
	if before.Role == nil {
		return before
	}
	address := m.Config.Moved(before.Role.Address)
	if call := before.Role.Call; call != nil && call.Source.Subdir == karpenterFolder {
		// From v20 the submodule itself moves its node role.
		address = strings.Replace(address, "aws_iam_role.this[0]", "aws_iam_role.node[0]", 1)
	}
	if i := slices.IndexFunc(m.Roles(), func(r *Role) bool { return r.Address == address }); i >= 0 {
		return m.PrincipalOf(m.Roles()[i].ARNAttr)
	}
	return before
}

// Deletes reports whether applying the model destroys the role behind a principal of the base, and makes none that may
// have its ARN.
func (m *Model) Deletes(before Principal) bool {
	old := before.Role
	if old == nil || m.Successor(before).Role != old || len(gone(m, []*Role{old}, m.Roles())) == 0 {
		return false
	}
	address := m.Config.Moved(old.Address)
	return !slices.ContainsFunc(m.OpaqueCalls(), func(o *eval.Object) bool { return strings.HasPrefix(address, o.Address()+".") }) &&
		(old.Name.Unset() || !slices.ContainsFunc(m.Roles(), func(r *Role) bool { return value.Equal(r.Name, old.Name) != value.No }))
}

// Identified reports whether anything tells the principal from others.
func (p Principal) Identified() bool { return p.Role != nil || !p.name.Opaque() }

// Is says whether two principals are the same. Paths are left out of it, since a name is unique in its account.
func (p Principal) Is(q Principal) value.Truth {
	switch {
	case p.ARN.Unset() || q.ARN.Unset():
		return value.No
	case value.Same(p.ARN, q.ARN):
		return value.Yes
	case p.Role != nil && q.Role != nil && p.Role.Address == q.Role.Address:
		return value.Yes
	case p.Role != nil && q.Role != nil && !value.Same(p.name.Or(p.ARN), q.name):
		return value.No
	case p.name.Unset() || q.name.Unset():
		text, known := p.name.Or(q.name).Text()
		return value.TruthOf(!known || generatedName().MatchString(text)).And(value.Maybe)
	}
	return value.Equal(p.name, q.name).And(value.Equal(p.owner, q.owner))
}

// Resembles is Is for where a wholly unknown principal counts only if it is computed from the same thing.
func (p Principal) Resembles(q Principal) bool {
	named := !p.name.Opaque() && !q.name.Opaque()
	if p.name.Unset() || q.name.Unset() {
		named = p.name.Or(q.name).Known()
	}
	if same := p.Is(q); same != value.Maybe || named {
		return same != value.No
	}
	return slices.ContainsFunc(p.ARN.Mentions(), func(ref value.Ref) bool {
		if o := objectOf(ref); o.Type != "module" {
			return strings.Contains(o.Type, "aws_iam_") && o.MentionedIn(q.ARN)
		}
		return strings.Contains(ref.Attr(), "role") && slices.ContainsFunc(q.ARN.Mentions(), func(other value.Ref) bool { return other.String() == ref.String() })
	})
}

// String returns what messages call the principal.
func (p Principal) String() string {
	if p.Role != nil && p.Role.Name.Known() && !p.Role.Name.Unset() {
		return p.Role.String()
	}
	return p.Written()
}

// Written returns the ARN for a message. One that is picked from a lookup shows as that lookup.
func (p Principal) Written() string {
	if refs := p.ARN.Mentions(); p.ARN.Opaque() && len(refs) > 0 && !p.ARN.Sensitive() {
		return value.Reference(refs[0]).String()
	}
	return p.ARN.String()
}

// principalKey is equal for principals that are certainly the same, on one cluster.
type principalKey struct {
	target Target
	role   *Role
	arn    value.Identity
}

func (p Principal) on(target Target) principalKey {
	if p.Role != nil {
		return principalKey{target: target, role: p.Role}
	}
	return principalKey{target: target, arn: p.ARN.Identity()}
}
