package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// ARNKind is what a value that should be a role's ARN turns out to be.
type ARNKind uint8

// The kinds. RoleARNOrUnknown is the only one that may work.
const (
	RoleARNOrUnknown ARNKind = iota
	RoleName
	NoRole
)

var roleNamePattern = lazy.Regexp(`^[\w+=,.@-]+$`)

// ClassifyRoleARN says what v is, where a role's ARN is wanted.
func (m *Model) ClassifyRoleARN(v value.Value) ARNKind {
	text, known := v.Text()
	other, _ := eval.Referent(v, func(o *eval.Object, attribute string) bool {
		otherType := slices.Contains([]string{"aws_iam_policy", "aws_iam_instance_profile", "data.aws_iam_policy", "data.aws_iam_instance_profile"}, o.Type)
		return otherType && attribute == "arn" || o.Type == "module" && (attribute == "iam_policy_arn" || strings.HasSuffix(attribute, "instance_profile_arn"))
	})
	switch {
	// A chart may render the value as a template.
	case v.IsEmpty() == value.Yes || strings.Contains(text, "{{") || strings.Contains(text, "${"):
		return RoleARNOrUnknown
	case m.namesRole(v) || known && roleNamePattern().MatchString(text):
		return RoleName
	case other != nil || m.OIDCProviderOf(v) != nil || v.HasPrefix("arn:").And(v.Contains(":policy/").Or(v.Contains(":instance-profile/"))) == value.Yes:
		return NoRole
	case known && (!strings.HasPrefix(text, "arn:") || !strings.Contains(text, ":role/")):
		return NoRole
	}
	return RoleARNOrUnknown
}

// namesRole reports whether v is the name of a role, and not its ARN.
func (m *Model) namesRole(v value.Value) bool {
	if role := m.RoleOf(v); role != nil && (value.Same(v, role.NameAttr) || value.Same(v, role.Name)) {
		return true
	}
	lookup, _ := eval.Referent(v, func(o *eval.Object, attribute string) bool {
		return o.Type == "data.aws_iam_role" && (attribute == "name" || attribute == "id")
	})
	return lookup != nil
}

// UseRoleARN has a reference to a role's name read its ARN.
func (m *Model) UseRoleARN(name value.Value) edit.Change {
	if role := m.RoleOf(name); role != nil && len(name.Refs()) > 0 {
		return m.refer(name, role.ARNAttr)
	}
	if lookup := eval.ObjectOf(name, "data.aws_iam_role"); lookup != nil {
		return m.refer(name, lookup.Attr("arn"))
	}
	return edit.Change{}
}
