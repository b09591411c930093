package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// EntriesOf returns the entries that are a cluster's, or may be.
func (m *Model) EntriesOf(target Target) []*AccessEntry {
	return where(m.AccessEntries(), func(e *AccessEntry) bool {
		otherName := target.Cluster != nil && e.Cluster == nil && !e.clusterName.Unset() && value.Equal(e.clusterName, target.Cluster.Name) == value.No
		return e.Is(target) != value.No && !otherName
	})
}

// EntriesFor returns the entries that certainly exist for a principal on a cluster. An empty ARN is a placeholder
// that callers out of sight replace, and names nobody.
func (m *Model) EntriesFor(target Target, p Principal) []*AccessEntry {
	return once(m, func(m *Model) map[principalKey][]*AccessEntry {
		index := map[principalKey][]*AccessEntry{}
		for _, e := range m.AccessEntries() {
			if key := e.Principal.on(e.Target); e.Exists == value.Yes && e.Principal.ARN.IsEmpty() != value.Yes {
				index[key] = append(index[key], e)
			}
		}
		return index
	})[p.on(target)]
}

// HasEntry says whether a principal has an access entry on a cluster. The entry for an unknown caller is taken to be
// nobody else's, or nothing could be said of most clusters.
func (m *Model) HasEntry(target Target, p Principal) value.Truth {
	if len(m.EntriesFor(target, p)) > 0 {
		return value.Yes
	}
	possible := slices.ContainsFunc(m.EntriesOf(target), func(e *AccessEntry) bool {
		return e.Principal.Is(p) != value.No && (!e.ForCreator && !e.NamesCreator() || e.Principal.Identified())
	})
	return value.TruthOf(possible || m.LikelyHasEntry(target, p) || m.HidesEntries(target)).And(value.Maybe)
}

// LikelyHasEntry reports whether an entry resembles the principal, counting those that EKS makes by itself.
func (m *Model) LikelyHasEntry(target Target, p Principal) bool {
	if slices.ContainsFunc(m.EntriesOf(target), func(e *AccessEntry) bool { return e.Principal.Resembles(p) }) {
		return true
	}
	return target.Cluster.ModeIs(ConfigMapOnly) != value.Yes &&
		slices.ContainsFunc(m.rolesAdmittedByEKS(target), func(arn value.Value) bool { return m.PrincipalOf(arn).Resembles(p) })
}

// rolesAdmittedByEKS returns the roles for which EKS makes an entry: those of managed groups, Fargate profiles,
// Auto Mode's built-in pools and capabilities.
func (m *Model) rolesAdmittedByEKS(target Target) []value.Value {
	var roles []value.Value
	for _, c := range where(m.ComputeOf(target), (*Compute).AdmittedByEKS) {
		roles = append(roles, c.RoleARN)
	}
	if c := target.Cluster; c != nil && c.AutoMode.Truth() != value.No {
		roles = append(roles, c.autoModeRole())
	}
	for _, capability := range m.capabilities(target) {
		roles = append(roles, capability.role)
	}
	return roles
}

// autoModeRole returns the role of the nodes in Auto Mode's built-in pools, or null if there are no such pools.
func (c *Cluster) autoModeRole() value.Value {
	config := c.Args.Block("compute_config")
	if c.Call != nil {
		config = c.Call.Input("compute_config", "cluster_compute_config")
	}
	switch {
	case config.Get("node_pools").IsEmpty() == value.Yes:
		return value.Value{}
	case c.Call != nil:
		return config.Get("node_role_arn").Or(c.Call.Attr("node_iam_role_arn"))
	}
	return config.Get("node_role_arn")
}

// HidesEntries reports whether code of the root that is out of sight may create entries on a cluster.
func (m *Model) HidesEntries(target Target) bool {
	return m.Config.Incomplete() || m.declaresType("awscc_eks_access_") ||
		slices.ContainsFunc(m.OpaqueCalls(), func(o *eval.Object) bool { return m.mayInstall(o, target) })
}

// Original returns the entry of which e is a duplicate, or else e. One that a module makes by itself comes first.
// Clusters out of sight that share a name are the same only under one provider and region.
func (m *Model) Original(e *AccessEntry) *AccessEntry {
	twins := where(m.EntriesFor(e.Target, e.Principal), func(other *AccessEntry) bool {
		return !other.ForCreator && other.Object.Provider("aws") == e.Object.Provider("aws") &&
			value.Same(other.Object.Args.Get("region"), e.Object.Args.Get("region"))
	})
	if len(twins) == 0 {
		return e
	}
	if builtIn := where(twins, func(other *AccessEntry) bool { return !other.Switch.Unset() }); len(builtIn) > 0 {
		twins = builtIn
	}
	// By address, so that moving a block does not shift the blame.
	return slices.MinFunc(twins, func(a, b *AccessEntry) int { return strings.Compare(a.Address, b.Address) })
}

// CreatorEntry returns the entry that the eks module certainly makes for a cluster's creator, or nil.
func (m *Model) CreatorEntry(c *Cluster) *AccessEntry {
	for _, e := range m.AccessEntries() {
		if e.ForCreator && e.Cluster == c && e.Exists == value.Yes {
			return e
		}
	}
	return nil
}
