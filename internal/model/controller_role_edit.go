package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model/helm"
	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// NameAccountAsTrusted gives the controller's account the one name that conditions accept in its namespace.
func (m *Model) NameAccountAsTrusted(c *Controller, conditions []policy.Condition) (string, edit.Change) {
	namespace, known := c.Account().Namespace.Text()
	var names []string
	for _, condition := range conditions {
		for _, subject := range condition.Values() {
			text, _ := subject.Text()
			if name, ok := strings.CutPrefix(text, SubjectPrefix+namespace+":"); ok && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	if !known || len(names) != 1 || strings.ContainsAny(names[0], "*?") {
		return "", edit.Change{}
	}
	name := value.NewString(names[0])
	if m.OthersMayMake(c, Account{c.Namespace, name}) {
		return "", edit.Change{}
	}
	return names[0], m.PutValues(c.Release, Assignment{c.AccountPath() + ".name", name})
}

// Reassign makes an association one for the controller's account.
func (m *Model) Reassign(a *Association, c *Controller) edit.Change {
	if a.Object.Repeated() || slices.ContainsFunc(m.Associations(), func(other *Association) bool {
		return other.Object != a.Object && sameCode(other.Args, a.Args) && other.Account.Is(a.Account) != value.Yes
	}) {
		return edit.Change{}
	}
	account := c.Account()
	var changes []edit.Change
	for _, part := range [][2]value.Value{{a.Account.Namespace, account.Namespace}, {a.Account.Name, account.Name}} {
		if value.Equal(part[0], part[1]) == value.Yes {
			continue
		}
		code, ok := edit.CodeOf(part[1], a.Object.Module)
		// A reference to the release would have it start before its association.
		if text, known := part[1].Text(); !ok || strings.Contains(code, c.Object.Name()) {
			if code = edit.Quote(text); !known {
				return edit.Change{}
			}
		}
		changes = append(changes, edit.Set(part[0], code).In(a.Object.Module))
	}
	return edit.All(changes...)
}

// Bind gives the controller an idle role: by an annotation if the role trusts its account, else by the association
// of the Karpenter submodule.
func (m *Model) Bind(c *Controller, role *Role) edit.Change {
	account := c.Account()
	if role.Accepts(account) == value.Yes && c.CreatesAccount() == value.Yes {
		return m.PutValues(c.Release, Assignment{c.AccountPath() + ".annotations." + helm.Name(RoleAnnotation), role.ARNAttr})
	}
	if o := m.AccountObject(c); o != nil && role.Accepts(account) == value.Yes && !o.Object.Repeated() {
		if arn, ok := ReferenceTo(role.ARNAttr, o.Object.Module); ok {
			return edit.Set(o.Annotations.Get(RoleAnnotation), arn).In(o.Object.Module)
		}
	}
	if role.Call == nil || role.Trust().Trusts(PodIdentityService, "sts:AssumeRole") != value.Yes || !role.Call.Takes("create_pod_identity_association") {
		return edit.Change{}
	}
	create := edit.Set(role.Args.Get("create_pod_identity_association"), "true")
	association := &Association{Entity: role.Entity}
	association.Account = Account{role.Call.Input("namespace"), role.Call.Input("service_account")}
	if association.Account.Is(account) == value.Yes {
		return create
	}
	return edit.All(create, m.Reassign(association, c))
}
