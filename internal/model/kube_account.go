package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/value"
)

// RunningAs returns the workloads that use an account, or may.
func (m *Model) RunningAs(target Target, account Account) []Workload {
	index := once(m, func(m *Model) nameIndex[Workload] {
		return indexByName(m.Workloads(), func(w Workload) value.Value { return w.Account().Name })
	})
	return where(index.mayBe(account.Name), func(w Workload) bool { return w.Target.Is(target).And(w.Account().Is(account)) != value.No })
}

// BoundInRBAC returns a role binding or cluster role binding that certainly names an account, or nil.
func (m *Model) BoundInRBAC(target Target, account Account) *KubeObject {
	for _, binding := range m.KubeObjects("RoleBinding", "ClusterRoleBinding") {
		names := slices.ContainsFunc(binding.Each("subjects"), func(subject Fields) bool {
			named := Account{subject.Field("namespace").Or(defaultNamespace), subject.Field("name")}
			return subject.Field("kind").Is("ServiceAccount").And(named.Is(account)) == value.Yes
		})
		if names && binding.Target == target && binding.Exists == value.Yes {
			return binding
		}
	}
	return nil
}

// AccountInUse reports whether a workload or an add-on in sight may run as an account, or a release's values name it.
func (m *Model) AccountInUse(target Target, account Account) bool {
	used := len(m.RunningAs(target, account)) > 0 || slices.ContainsFunc(m.Addons(), func(a *Addon) bool {
		own, known := a.Account()
		return known && own.Is(account) != value.No
	})
	for _, release := range m.Releases() {
		release.Values().Walk(func(_ []string, entry value.Entry) { used = used || value.Same(entry.Value, account.Name) })
	}
	return used
}
