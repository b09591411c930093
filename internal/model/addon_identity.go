package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Needs returns the permissions that the add-on needs. It reports false where they are not judged.
func (a *Addon) Needs() (facts.AddonIdentity, bool) {
	name, _ := a.Name.Text()
	identity := facts.AddonIdentities()[name]
	return identity, identity.Policy != ""
}

// MayHaveKeys reports whether the add-on may get credentials from its configuration, or from the Secret that the EBS
// driver reads by default.
func (m *Model) MayHaveKeys(a *Addon) bool {
	account, _ := a.Account()
	holdsKeys := func(secret *KubeObject) bool {
		return secret.Name.Is("aws-secret") == value.Yes && secret.Target.Is(a.Target).And(value.Equal(secret.Namespace, account.Namespace)) != value.No
	}
	if a.Name.Is(EBSDriver) == value.Yes && slices.ContainsFunc(m.KubeObjects("Secret"), holdsKeys) {
		return true
	}
	settings := a.Settings()
	isCredential := func(variable value.Value) bool {
		return value.Any([]string{"AWS_ACCESS_KEY_ID", "AWS_ROLE_ARN", "AWS_SHARED_CREDENTIALS_FILE"}, variable.Get("name").Is) != value.No
	}
	return !settings.Get("awsAccessSecret").Unset() || !settings.Get("controller", "envFrom").Unset() ||
		slices.ContainsFunc(slices.Concat(settings.Get("controller", "env").Elements(), settings.Get("agent", "env").Elements()), isCredential)
}

// BindingsOf returns what gives the add-on's own account a role, or may. A role that goes on to another stands for that.
func (m *Model) BindingsOf(a *Addon) []Binding {
	account, _ := a.Account()
	bindings := where(m.bindingsFor(a.Target, account), func(b Binding) bool {
		other, isAddon := b.By.(*Addon)
		return !isAddon || other == a
	})
	for i, b := range bindings {
		if association, ok := b.By.(*Association); ok {
			bindings[i].RoleARN = association.TargetRoleARN.Or(b.RoleARN)
		}
	}
	return bindings
}

// DroppedPodIdentities returns the associations that are written in the add-on and that its module ignores.
func (a *Addon) DroppedPodIdentities() value.Value {
	if a.TakesPodIdentity {
		return value.Value{}
	}
	return a.Args.Get("pod_identity_association")
}
