package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Settings returns configuration_values decoded. It is an Error for text that is neither JSON nor YAML.
func (a *Addon) Settings() value.Value {
	if a.Configuration.IsEmpty() == value.Yes {
		return value.Value{}
	}
	if settings := decode.JSON(a.Configuration); !settings.Opaque() {
		return settings
	}
	return decode.YAML(a.Configuration)
}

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
		return secret.Target.Is(a.Target) != value.No && secret.Is(account.Namespace, value.NewString("aws-secret")) == value.Yes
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

// RoleAllows says whether the role that v names may do an action. One out of sight may do any.
func (m *Model) RoleAllows(v value.Value, action string) value.Truth {
	if role := m.RoleOf(v); role != nil {
		return m.GrantsOf(role).Allows(action)
	}
	return value.Maybe
}

// admits reports whether the role's trust policy certainly names the account, with a provider of its cluster.
func (m *Model) admits(role *Role, target Target, account Account) bool {
	subject, _ := account.Subject().Text()
	names := func(c policy.Condition) bool {
		return c.Key.HasSuffix(":sub") == value.Yes && slices.ContainsFunc(c.Values(), func(v value.Value) bool { return v.Is(subject) == value.Yes })
	}
	ours := func(p policy.Principal) bool {
		return slices.ContainsFunc(p.IDs.Elements(), func(arn value.Value) bool {
			if provider := m.OIDCProviderOf(arn); provider != nil {
				return provider.Is(target) != value.No
			}
			return m.TargetIn(arn).Is(target) != value.No
		})
	}
	return slices.ContainsFunc(role.Trust().Statements, func(s policy.Statement) bool {
		return s.Allows(WebIdentity) == value.Yes && slices.ContainsFunc(s.Conditions, names) && slices.ContainsFunc(s.Principals, ours)
	})
}

// SpareNodeRoles returns the roles for nodes that no group in sight uses, such as those of Karpenter's nodes and of
// bare Auto Scaling groups.
func (m *Model) SpareNodeRoles() []*Role {
	used := map[*Role]bool{}
	for _, c := range m.Compute() {
		used[m.RoleOf(c.RoleARN)] = true
	}
	isWorkerPolicy := func(arn value.Value) bool { return strings.HasPrefix(ManagedPolicyName(arn), "AmazonEKSWorkerNode") }
	return where(m.Roles(), func(r *Role) bool {
		return !used[r] && r.forNodes() && slices.ContainsFunc(m.GrantsOf(r).PolicyARNs, isWorkerPolicy)
	})
}

func (r *Role) forNodes() bool {
	return r.Trust().Trusts("ec2.amazonaws.com", "sts:AssumeRole") == value.Yes
}
