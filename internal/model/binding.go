package model

import (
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
	for _, annotations := range a.accountAnnotations() {
		uses = append(uses, annotated(a, a.Target, account, annotations))
	}
	return uses
}

// releaseUses needs values that give an account both annotations and a name. The name that a chart would pick is
// never guessed.
func releaseUses(r *Release) []Binding {
	var uses []Binding
	for _, account := range r.accounts() {
		annotations, name := account.get("annotations"), account.name()
		if name.IsEmpty() != value.Yes && r.Values().Has(account.at("annotations", RoleAnnotation)...) == value.Yes {
			use := annotated(r, r.Target, Account{account.namespace(), name}, annotations)
			use.RoleARN = account.get("annotations", RoleAnnotation)
			uses = append(uses, use)
		}
	}
	return uses
}

// Annotated says whether IRSA gives that account on that cluster a role.
func (m *Model) Annotated(target Target, account Account) value.Truth {
	return value.Any(m.IRSAUses(), func(use IRSAUse) value.Truth { return use.For(target, account) })
}

// bindingsFor returns what gives an account a role, or may.
func (m *Model) bindingsFor(target Target, account Account) []Binding {
	var bindings []Binding
	for _, use := range m.IRSAUses() {
		bindings = append(bindings, use.Binding)
	}
	for _, association := range m.Associations() {
		bindings = append(bindings, association.Binding)
	}
	return where(bindings, func(b Binding) bool { return b.For(target, account) != value.No })
}
