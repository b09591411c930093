package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/model/awsauth"
	"github.com/ekscheck/ekscheck/internal/value"
)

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
		if sessionRole().MatchString(text) {
			return edit.SetString(p.ARN, sessionRole().ReplaceAllString(text, "$1:iam$2:role/$3"))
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
	path := rolePath().FindString(p.ARN.Outline(decode.Hole))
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
	parts := sessionRole().FindStringSubmatch(arn.Outline(decode.Hole))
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
