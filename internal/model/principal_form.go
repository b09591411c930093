package model

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/model/awsauth"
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
	pattern *regexp.Regexp
}{
	{Session, regexp.MustCompile(`^arn:[^:]*:sts:|:assumed-role/`)},
	{ProfileARN, regexp.MustCompile(`:instance-profile/`)},
	{IAMGroup, regexp.MustCompile(`:iam::[^:]*:group/`)},
	{ServiceLinkedRole, regexp.MustCompile(`:role/aws-service-role/`)},
	{RoleWithPath, rolePath},
	{SSOWithoutPath, regexp.MustCompile(`:role/` + ssoPrefix)},
	{BareName, regexp.MustCompile(`^[\w+=,.@-]+$`)},
}

var (
	rolePath    = regexp.MustCompile(`:role/.*/`)
	sessionRole = regexp.MustCompile(`^(arn:[^:]*):sts(::[^:]*):assumed-role/([^/]+)(/.*)?$`)
)

// Form returns how the principal is written.
func (p Principal) Form() ARNForm {
	outline := p.ARN.Outline(decode.Hole)
	for _, written := range writtenForms {
		if p.ARN.Kind() == value.Text && written.pattern.MatchString(outline) {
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

// The code around an ARN that takes its path out.
const dropPathBefore, dropPathAfter = "replace(", `, "/:role/.*//", ":role/")`

// AsMappedRole returns the change that writes the principal as aws-auth wants a role: an ARN with no path. The module
// is that of the block that writes aws-auth.
func (m *Model) AsMappedRole(p Principal, module *eval.Module) edit.Change {
	text, _ := p.ARN.Text()
	switch p.Form() {
	case RoleWithPath, ServiceLinkedRole:
		return m.dropPath(p)
	case Session:
		if sessionRole.MatchString(text) {
			return edit.SetString(p.ARN, sessionRole.ReplaceAllString(text, "$1:iam$2:role/$3"))
		}
		return sessionToRole(p.ARN)
	case ProfileARN:
		return m.referTo(p.ARN, m.roleOfProfile(p.ARN), module)
	case BareName:
		if arn := p.nameOf(); arn != nil && p.Role == nil {
			code, _ := edit.CodeOf(value.Reference(*arn), module)
			return awsauth.SetCode(p.ARN, code, module)
		}
		return m.referTo(p.ARN, p.Role, module)
	}
	return edit.Change{}
}

// dropPath edits a literal unless another block reads it too: everything but aws-auth needs the path.
func (m *Model) dropPath(p Principal) edit.Change {
	wrapped := awsauth.Wrap(p.ARN, dropPathBefore, dropPathAfter)
	path := rolePath.FindString(p.ARN.Outline(decode.Hole))
	literal := awsauth.ReplaceText(p.ARN, path, ":role/")
	if text, known := p.ARN.Text(); known {
		literal = edit.SetString(p.ARN, strings.Replace(text, path, ":role/", 1))
	}
	notAuth := func(o *eval.Object) bool {
		return o.Type != "data.template_file" && !slices.ContainsFunc(m.AWSAuths(), func(a *AWSAuth) bool { return a.Object == o })
	}
	switch {
	case path == "":
		return wrapped
	case !m.readBy(p.ARN, notAuth):
		return edit.First(literal, wrapped)
	case p.ARN.Site() != p.ARN.Origin():
		return wrapped
	}
	return edit.Change{}
}

// sessionToRole rewrites a session ARN whose account is not a literal.
func sessionToRole(arn value.Value) edit.Change {
	parts := sessionRole.FindStringSubmatch(arn.Outline(decode.Hole))
	if parts == nil {
		return edit.Change{}
	}
	return edit.All(awsauth.ReplaceText(arn, ":sts::", ":iam::"), awsauth.ReplaceText(arn, ":assumed-role/"+parts[3]+parts[4], ":role/"+parts[3]))
}

func (m *Model) referTo(v value.Value, role *Role, module *eval.Module) edit.Change {
	if role == nil {
		return edit.Change{}
	}
	return awsauth.SetCode(v, mappedRoleCode(m.PrincipalOf(role.ARNAttr), module), module)
}

// mappedRoleCode returns an expression for a role's ARN without its path, or "".
func mappedRoleCode(p Principal, module *eval.Module) string {
	code, ok := ReferenceTo(p.ARN, module)
	if ok && p.Form() == RoleWithPath {
		return dropPathBefore + code + dropPathAfter
	}
	return code
}
