package model

import (
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Addon is an EKS add-on.
type Addon struct {
	Entity
	Target
	// Call is nil for an aws_eks_addon resource.
	Call *Call

	Name    value.Value
	Version value.Value
	// Namespace is null unless it overrides the add-on's own.
	Namespace value.Value
	// Configuration is configuration_values, still encoded.
	Configuration value.Value
	// RoleARN is service_account_role_arn.
	RoleARN value.Value
	// PodIdentities are the associations that reach EKS. TakesPodIdentity is false where a module drops them.
	PodIdentities    value.Value
	TakesPodIdentity bool
	// BeforeCompute is true when the eks module creates the add-on without waiting for its nodes.
	BeforeCompute     value.Value
	ConflictsOnCreate value.Value
	// SharesConflictSetting is true where ConflictsOnCreate governs updates too.
	SharesConflictSetting bool
}

// Addons returns the add-ons that the root installs, on any cluster.
func (m *Model) Addons() []*Addon {
	return collect(m, func(m *Model) []*Addon {
		var addons []*Addon
		for _, o := range m.Config.Objects("aws_eks_addon") {
			addons = append(addons, m.addonResource(o))
		}
		for _, cluster := range m.Clusters() {
			if cluster.Call == nil {
				continue
			}
			for _, e := range cluster.Call.entries("addons", "cluster_addons") {
				addons = append(addons, eksAddon(cluster, e))
			}
		}
		for _, call := range m.calls(facts.BlueprintsAddons, "") {
			for _, e := range call.entries("eks_addons") {
				addons = append(addons, m.blueprintsAddon(e))
			}
		}
		return existing(addons)
	})
}

func (m *Model) addonResource(o *eval.Object) *Addon {
	return &Addon{
		Entity:            *Block(o),
		Target:            m.targetNamed(o.Args.Get("cluster_name")),
		Name:              o.Args.Get("addon_name"),
		Version:           o.Args.Get("addon_version"),
		Namespace:         o.Args.Block("namespace_config").Get("namespace"),
		Configuration:     o.Args.Get("configuration_values"),
		RoleARN:           o.Args.Get("service_account_role_arn"),
		PodIdentities:     o.Args.Get("pod_identity_association"),
		TakesPodIdentity:  true,
		ConflictsOnCreate: o.Args.Get("resolve_conflicts_on_create"),
	}
}

// addonEntry reads what the add-on maps of both modules have in common.
func addonEntry(e entry, target Target) *Addon {
	return &Addon{
		Entity:        e.entity("aws_eks_addon.this[KEY]", addonStage),
		Target:        target,
		Call:          e.call,
		Name:          e.Input("name").Or(e.Key),
		Version:       e.Input("addon_version"),
		Configuration: e.Input("configuration_values"),
		RoleARN:       e.Input("service_account_role_arn"),
	}
}

func eksAddon(cluster *Cluster, e entry) *Addon {
	a := addonEntry(e, cluster.Target())
	a.Exists = a.Exists.And(cluster.OnOutpost().Not()) // The module skips them for a local cluster.
	a.Namespace = e.Value.Get("namespace_config", "namespace")
	a.PodIdentities = e.Input("pod_identity_association")
	_, a.TakesPodIdentity = e.call.Interface.EntryKey(e.input, "pod_identity_association")
	a.ConflictsOnCreate = e.Input("resolve_conflicts_on_create")
	if a.BeforeCompute = e.Input("before_compute").Or(off); a.BeforeCompute.Truth() != value.No {
		a.stage = earlyAddonStage
	}
	return a
}

func (m *Model) blueprintsAddon(e entry) *Addon {
	a := addonEntry(e, m.targetNamed(e.call.Input("cluster_name")))
	a.ConflictsOnCreate, a.SharesConflictSetting = e.Value.Get("resolve_conflicts"), true
	return a
}

// IgnoresVersion reports whether Terraform sends the version only when it creates the add-on.
func (a *Addon) IgnoresVersion() bool { return a.Object.Ignores("addon_version") }
