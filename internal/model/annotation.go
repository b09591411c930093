package model

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// AccountAnnotations are the annotations of one service account, be it an object or one that a chart makes.
type AccountAnnotations struct {
	By Subject
	// Owner names the account or the release, for a message.
	Owner       string
	Annotations value.Value
}

// AccountAnnotations returns the annotations of every service account in sight.
func (m *Model) AccountAnnotations() []AccountAnnotations {
	var all []AccountAnnotations
	for _, o := range m.KubeObjects("ServiceAccount") {
		all = append(all, AccountAnnotations{o, `service account "` + o.Account().String() + `"`, o.Annotations})
	}
	for _, r := range m.Releases() {
		if r.annotatedByModule() {
			continue
		}
		seen := map[string]bool{}
		r.Values().Walk(func(path []string, _ value.Entry) {
			dotted := strings.ToLower(strings.Join(path, "."))
			if !strings.HasSuffix(dotted, "annotations") || !strings.Contains(dotted, "serviceaccount") || seen[dotted] {
				return
			}
			seen[dotted] = true
			if r.Values().Get(append(slices.Clone(path[:len(path)-1]), "create")...).Is("false") != value.Yes {
				all = append(all, AccountAnnotations{r, `the service account of release "` + r.Name.String() + `"`, r.Values().Get(path...)})
			}
		})
	}
	return all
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
		escape := strings.NewReplacer(".", `\.`).Replace
		for _, set := range release.Values().Sets {
			if name, _ := set.Name.Text(); strings.HasSuffix(name, "."+escape(old)) {
				return edit.SetString(set.Name, strings.TrimSuffix(name, escape(old))+escape(key))
			}
		}
	}
	return edit.First(edit.SetString(entry.Key, key), edit.RenameKey(entry.Value, key))
}
