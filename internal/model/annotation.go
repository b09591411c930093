package model

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/model/helm"
	"github.com/ekscheck/ekscheck/internal/value"
)

// AccountAnnotations are the annotations of one service account, be it an object or one that a chart or an add-on makes.
type AccountAnnotations struct {
	By Subject
	// Owner names the account, the release or the add-on, for a message.
	Owner       string
	Annotations value.Value
}

// AccountAnnotations returns the annotations of every service account in sight.
func (m *Model) AccountAnnotations() []AccountAnnotations {
	var all []AccountAnnotations
	for _, o := range m.KubeObjects("ServiceAccount") {
		all = append(all, AccountAnnotations{o, `service account "` + o.Account().String() + `"`, o.Annotations})
	}
	for _, r := range where(m.Releases(), func(r *Release) bool { return !r.annotatedByModule() }) {
		for _, account := range r.accounts() {
			all = append(all, AccountAnnotations{r, `the service account of release "` + r.Name.String() + `"`, account.get("annotations")})
		}
	}
	for _, a := range m.Addons() {
		for _, annotations := range a.accountAnnotations() {
			all = append(all, AccountAnnotations{a, `the service account of add-on "` + a.Name.String() + `"`, annotations})
		}
	}
	return all
}

// accountAnnotations returns what the configuration puts on the account through which the add-on calls AWS.
func (a *Addon) accountAnnotations() []value.Value {
	if _, known := a.Account(); !known || a.Settings().Kind() != value.Map {
		return nil
	}
	settings := a.Settings()
	return []value.Value{settings.Get("controller", "serviceAccount", "annotations"), settings.Get("serviceAccount", "annotations")}
}

// annotatedByModule reports whether the release's module writes the role annotation over whatever the values say.
func (r *Release) annotatedByModule() bool {
	return r.Call != nil && r.Args.Get("set_irsa_names").IsEmpty() != value.Yes
}

// ARNKind is what a value that should be a role's ARN turns out to be.
type ARNKind uint8

// The kinds. RoleARNOrUnknown is the only one that may work.
const (
	RoleARNOrUnknown ARNKind = iota
	RoleName
	OtherARN
	OtherText
)

var roleNamePattern = regexp.MustCompile(`^[\w+=,.@-]+$`)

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
	case m.namesRole(v) || known && roleNamePattern.MatchString(text):
		return RoleName
	case other != nil || m.OIDCProviderOf(v) != nil || v.HasPrefix("arn:").And(v.Contains(":policy/").Or(v.Contains(":instance-profile/"))) == value.Yes:
		return OtherARN
	case known && (!strings.HasPrefix(text, "arn:") || !strings.Contains(text, ":role/")):
		return OtherText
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

// RenameAnnotation gives one of an account's annotations another key.
func RenameAnnotation(account AccountAnnotations, entry value.Entry, key string) edit.Change {
	old, _ := entry.Key.Text()
	if release, ok := account.By.(*Release); ok {
		for _, set := range release.Values().Sets {
			if last := len(set.Path) - 1; set.Name.Known() && set.Path[last] == old {
				return edit.SetString(set.Name, helm.Name(append(slices.Clone(set.Path[:last]), key)...))
			}
		}
	}
	return edit.First(edit.SetString(entry.Key, key), edit.RenameKey(entry.Value, key))
}
