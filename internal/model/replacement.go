package model

import (
	"path"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Replacement is a change to an argument that makes Terraform replace the resource.
type Replacement struct {
	// Argument is its path in the resource, as ignore_changes would name it.
	Argument string
	// Before is a value of the base, and After one of the head. Where a role is renamed, they are its names or paths.
	Before, After value.Value
}

// The arguments whose change rules tell from the others.
const (
	RoleArgument       = "role_arn"
	EncryptionArgument = "encryption_config"
	ClusterArgument    = "cluster_name"
)

// Setting returns what a message calls the argument.
func (r Replacement) Setting() string {
	if r.Argument == RoleArgument {
		return "role"
	}
	return strings.ReplaceAll(r.Argument, ".0.", ".")
}

// replacements collects the changes of one resource, less those that it ignores.
type replacements struct {
	of    *Entity
	found []Replacement
}

func (r *replacements) add(changed bool, argument string, before, after value.Value) {
	if changed && !r.of.Object.Ignores(argument) {
		r.found = append(r.found, Replacement{argument, before, after})
	}
}

// kept compares an argument whose old value stays when it is deleted, and is out of sight when it was never written.
func (r *replacements) kept(argument string, before, after value.Value) {
	r.add(before.IsEmpty() != value.Yes && after.IsEmpty() != value.Yes && Differ(before, after), argument, before, after)
}

// applied returns a value of the base, or null if it is none that the provider takes: that base was never applied.
func applied(before value.Value, accepted []string) value.Value {
	if text, known := before.Text(); known && !slices.Contains(accepted, text) {
		return value.Value{}
	}
	return before
}

// roleIdentity is what the ARN of a role is made from. Its Path is null when the role is out of sight.
type roleIdentity struct {
	Naming
	arn, path value.Value
}

func (m *Model) identityOf(arn value.Value) roleIdentity {
	role := m.RoleOf(arn)
	lookup := eval.ObjectOf(arn, "data.aws_iam_role")
	switch {
	case role == nil && lookup != nil:
		return roleIdentity{Naming: Naming{Name: lookup.Args.Get("name")}, arn: arn}
	case role == nil:
		return roleIdentity{Naming: Naming{Name: roleNameIn(arn)}, arn: arn}
	case role.Object.Ignores("name") || role.Object.Ignores("name_prefix") || role.Object.Ignores("path"):
		return roleIdentity{arn: arn}
	case role.Call == nil:
		return roleIdentity{Naming{role.Name, role.Args.Get("name_prefix")}, arn, role.Path}
	}
	return roleIdentity{Naming{Name: role.Name}, arn, role.Path}
}

// roleNameIn returns the name with which the ARN of a role ends, or null when that is unknown.
func roleNameIn(arn value.Value) value.Value {
	_, rest, isRole := strings.Cut(arn.Suffix(), ":role/")
	if !isRole || arn.Sensitive() {
		return value.Value{}
	}
	return value.NewString(path.Base(rest)).At(arn.Site())
}

// moduleRoleIdentity is that of the role which the eks module makes for a cluster or a group.
func moduleRoleIdentity(s settings, defaultName, separator value.Value) roleIdentity {
	name := firstFilled(s.Input("iam_role_name"), defaultName)
	return roleIdentity{Naming: namingOf(name, s.Input("iam_role_use_name_prefix"), separator), path: s.Input("iam_role_path").Or(rootPath)}
}

func (r *replacements) role(argument string, before, after roleIdentity) {
	if before.differs(after.Naming) {
		r.add(true, argument, before.Value(), after.Value())
		return
	}
	r.kept(argument, before.path, after.path)
	r.kept(argument, before.arn, after.arn)
}

// suffixed returns a name that a module derives from another, at the place of that other.
func suffixed(name value.Value, suffix string) value.Value {
	return value.Concat(name, value.NewString(suffix)).At(name.Site())
}

// Changes reports whether one of the replacements is of that argument.
func Changes(found []Replacement, argument string) bool {
	return slices.ContainsFunc(found, func(r Replacement) bool { return r.Argument == argument })
}
