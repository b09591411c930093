package model

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// ARNForm is how a principal is written. aws-auth and access entries each refuse some forms.
type ARNForm string

// The forms, named as a message does. That of a plain ARN, and of an unknown one, is empty.
const (
	RoleWithPath      ARNForm = "a role ARN with a path"
	ServiceLinkedRole ARNForm = "a service-linked role"
	SSOWithoutPath    ARNForm = "an IAM Identity Center role without its path"
	Session           ARNForm = "an STS session"
	ProfileARN        ARNForm = "an instance profile"
	IAMGroup          ARNForm = "an IAM group"
	BareName          ARNForm = "a name, not an ARN"
)

// writtenForms are tried in order on an ARN's outline.
var writtenForms = []struct {
	form    ARNForm
	pattern func() *regexp.Regexp
}{
	{Session, lazy.Regexp(`^arn:[^:]*:sts:|:assumed-role/`)},
	{ProfileARN, lazy.Regexp(`:instance-profile/`)},
	{IAMGroup, lazy.Regexp(`:iam::[^:]*:group/`)},
	{ServiceLinkedRole, lazy.Regexp(`:role/aws-service-role/`)},
	{RoleWithPath, rolePath},
	{SSOWithoutPath, lazy.Regexp(`:role/` + ssoPrefix)},
	{BareName, lazy.Regexp(`^[\w+=,.@-]+$`)},
}

var (
	rolePath    = lazy.Regexp(`:role/.*/`)
	sessionRole = lazy.Regexp(`^(arn:[^:]*):sts(::[^:]*):assumed-role/([^/]+)(/.*)?$`)
)

// Form returns how the principal is written.
func (p Principal) Form() ARNForm {
	outline := p.ARN.Outline(decode.Hole)
	for _, written := range writtenForms {
		if p.ARN.Kind() == value.Text && written.pattern().MatchString(outline) {
			return written.form
		}
	}
	lookedUp := p.readsFrom("arn", "data.aws_iam_role") != nil
	switch {
	case p.readsFrom("arn", "aws_iam_instance_profile", "data.aws_iam_instance_profile") != nil || p.isProfileOutput():
		return ProfileARN
	case p.readsFrom("arn", "aws_iam_group", "data.aws_iam_group") != nil:
		return IAMGroup
	case p.readsFrom("arn", "aws_iam_service_linked_role") != nil:
		return ServiceLinkedRole
	case p.nameOf() != nil:
		return BareName
	case isSSOLookup(p.ARN, "arn"):
		return RoleWithPath
	case isSSOLookup(p.name, "name") && strings.HasSuffix(outline, ":role/"+decode.Hole):
		return SSOWithoutPath
	case p.Role != nil && (lookedUp || value.Same(p.ARN, p.Role.ARNAttr)) && value.Any([]string{"/", ""}, p.Role.Path.Is) == value.No:
		return RoleWithPath
	}
	return ""
}

// readsFrom returns the object of one of the types whose attribute the ARN is, or nil.
func (p Principal) readsFrom(attribute string, types ...string) *eval.Object {
	o, _ := eval.Referent(p.ARN, func(o *eval.Object, read string) bool { return read == attribute && slices.Contains(types, o.Type) })
	return o
}

func (p Principal) isProfileOutput() bool {
	o, _ := eval.Referent(p.ARN, func(o *eval.Object, read string) bool {
		return o.Type == "module" && strings.HasSuffix(read, "instance_profile_arn")
	})
	return o != nil
}

// nameOf returns the attribute that holds the ARN, when the value is the one that holds the role's name.
func (p Principal) nameOf() *value.Ref {
	o, _ := eval.Referent(p.ARN, func(o *eval.Object, read string) bool {
		return (o.Type == "aws_iam_role" || o.Type == "data.aws_iam_role") && (read == "name" || read == "id")
	})
	switch {
	case o != nil:
		return &value.Ref{Target: o, Path: []string{"arn"}}
	case p.Role != nil && value.Same(p.ARN, p.Role.NameAttr):
		return &p.Role.ARNAttr.Refs()[0]
	}
	return nil
}

// picks are the operations that hand on a member of a collection unchanged.
var picks = []string{"one", "index", "element", "some element", "tolist", "toset", "sort", "distinct", "flatten", "try"}

// isSSOLookup reports whether v is an attribute, "arn" or "name", that a data source gives for a role of IAM Identity
// Center.
func isSSOLookup(v value.Value, attribute string) bool {
	lookup, _ := eval.Referent(v, func(o *eval.Object, read string) bool {
		return o.Type == "data.aws_iam_role" && read == attribute || o.Type == "data.aws_iam_roles" && strings.HasPrefix(read, attribute+"s")
	})
	switch inputs := v.Inputs(); {
	case lookup != nil:
		return lookup.Args.Get("name").Or(lookup.Args.Get("name_regex")).Contains(ssoPrefix) == value.Yes ||
			lookup.Args.Get("path_prefix").Contains("/aws-reserved/") == value.Yes
	case len(inputs) == 2 && v.Reason() == "join":
		return isSSOLookup(inputs[1], attribute)
	case len(inputs) > 0 && slices.Contains(picks, v.Reason()):
		return isSSOLookup(inputs[0], attribute)
	}
	return false
}
