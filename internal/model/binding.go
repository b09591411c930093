package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// RoleAnnotation is the annotation that gives a service account an IAM role.
const RoleAnnotation = "eks.amazonaws.com/role-arn"

// SubjectPrefix starts the subject of every service account's token.
const SubjectPrefix = "system:serviceaccount:"

// Account names a Kubernetes service account.
type Account struct{ Namespace, Name value.Value }

// Is says whether two names are the same account.
func (a Account) Is(other Account) value.Truth {
	return value.Equal(a.Namespace, other.Namespace).And(value.Equal(a.Name, other.Name))
}

// Subject returns the account as its token names it.
func (a Account) Subject() value.Value {
	return value.Concat(value.NewString(SubjectPrefix), a.Namespace, value.NewString(":"), a.Name)
}

func (a Account) String() string { return a.Namespace.String() + ":" + a.Name.String() }

// Account returns the account that a ServiceAccount object is.
func (o *KubeObject) Account() Account { return Account{o.Namespace, o.Name} }

// Account returns the account through which the add-on calls AWS. It reports false for an add-on that has none.
func (a *Addon) Account() (Account, bool) {
	name, _ := a.Name.Text()
	identity, ok := facts.AddonIdentities()[name]
	return Account{a.Namespace.Or(value.NewString(identity.Namespace)), value.NewString(identity.Account)}, ok
}

// Binding gives a service account an IAM role, through IRSA or Pod Identity.
type Binding struct {
	// By is what makes the binding: an account, an add-on, a release or an association.
	By Subject
	Target
	Account Account
	RoleARN value.Value
	// Annotations are those of the account, for an IRSA use that has them.
	Annotations value.Value
}

// For says whether the binding is for that account on that cluster.
func (b Binding) For(target Target, account Account) value.Truth {
	return b.Target.Is(target).And(b.Account.Is(account)).And(b.By.Declared().Exists)
}

// IRSAUse is a Binding by IRSA.
type IRSAUse struct{ Binding }

// IRSAUses returns the roles that annotations and add-ons give to accounts of known or referenced names.
// An account whose annotations are unknown is listed with an unknown role.
func (m *Model) IRSAUses() []IRSAUse {
	return once(m, func(m *Model) []IRSAUse {
		var uses []Binding
		for _, o := range m.KubeObjects("ServiceAccount") {
			uses = append(uses, annotated(o, o.Target, o.Account(), o.Annotations))
		}
		for _, addon := range m.Addons() {
			uses = append(uses, addonUses(addon)...)
		}
		for _, release := range m.Releases() {
			uses = append(uses, releaseUses(release)...)
		}
		var kept []IRSAUse
		for _, use := range uses {
			if use.RoleARN.IsEmpty() != value.Yes {
				kept = append(kept, IRSAUse{use})
			}
		}
		return kept
	})
}

func annotated(by Subject, target Target, account Account, annotations value.Value) Binding {
	return Binding{by, target, account, annotations.Get(RoleAnnotation), annotations}
}

func addonUses(a *Addon) []Binding {
	account, known := a.Account()
	if !known {
		account = Account{value.Fresh("the add-on's namespace"), value.Fresh("the add-on's account")}
	}
	uses := []Binding{{By: a, Target: a.Target, Account: account, RoleARN: a.RoleARN}}
	if configuration := decode.YAML(a.Configuration); known && configuration.Kind() == value.Map {
		for _, path := range [][]string{{"controller", "serviceAccount", "annotations"}, {"serviceAccount", "annotations"}} {
			uses = append(uses, annotated(a, a.Target, account, configuration.Get(path...)))
		}
	}
	return uses
}

// releaseUses finds values that give both annotations and a name under one path. The name that a chart would pick
// is never guessed.
func releaseUses(r *Release) []Binding {
	values := r.Values()
	var uses []Binding
	var seen [][]string
	values.Walk(func(path []string, _ value.Entry) {
		n := len(path)
		if n < 3 || path[n-1] != RoleAnnotation || path[n-2] != "annotations" || slices.ContainsFunc(seen, func(p []string) bool { return slices.Equal(p, path) }) {
			return
		}
		seen = append(seen, path)
		under := func(key string) value.Value { return values.Get(append(slices.Clone(path[:n-2]), key)...) }
		account := Account{r.Namespace, under("name")}
		elsewhere := func(namespace value.Value) bool {
			return namespace.IsEmpty() != value.Yes && value.Equal(namespace, r.Namespace) != value.Yes
		}
		if values.Has("namespaceOverride") != value.No ||
			slices.ContainsFunc([]value.Value{under("namespace"), values.Get("namespace"), values.Get("global", "namespaceOverride")}, elsewhere) {
			account.Namespace = value.Fresh("an overridden namespace")
		}
		if account.Name.Contains("{{") == value.Yes {
			account.Name = value.Fresh("a name that the chart renders")
		}
		if account.Name.IsEmpty() != value.Yes && under("create").Is("false") != value.Yes {
			uses = append(uses, Binding{r, r.Target, account, values.Get(path...), under("annotations")})
		}
	})
	return uses
}
