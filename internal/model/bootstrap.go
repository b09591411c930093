package model

import (
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
	"github.com/ekscheck/ekscheck/internal/versions"
)

const bootstrapAddons = "bootstrap_self_managed_addons"

// DefaultAddons is true when EKS installs the CNI, kube-proxy and CoreDNS as it creates the cluster.
func (c *Cluster) DefaultAddons() value.Value {
	switch {
	case c.Call == nil:
		return c.Args.Get(bootstrapAddons).Or(on)
	case c.Call.Release.AtLeast("21"):
		return off
	}
	return c.Call.Input(bootstrapAddons).Or(ownOrGiven(c.AutoMode, off.At(c.AutoMode.Site()), on))
}

// BootstrapChange is a change to a flag that EKS reads only at creation, and for which the provider replaces the cluster.
type BootstrapChange struct {
	Flag          string
	Before, After value.Value
	// Assumed is true when the base leaves the flag to the provider, whose older versions stored another value.
	Assumed bool
	// Keep is the change that keeps the cluster. Effect is what else it does, if anything.
	Keep   edit.Change
	Effect string
}

// BootstrapChanges returns the bootstrap flags that have changed since the base, which may be nil.
func (m *Model) BootstrapChanges(base *Model, c *Cluster) []BootstrapChange {
	old, existed := m.ClusterBefore(base, c)
	if !existed {
		return nil
	}
	var found []BootstrapChange
	if before, after := old.addonsFlag(), c.addonsFlag(); flips(before, after) {
		change := BootstrapChange{Flag: bootstrapAddons, Before: before, After: after, Keep: edit.IgnoreChanges(c.Object, bootstrapAddons)}
		if c.Call != nil {
			change.Keep, change.Effect = edit.Set(c.Call.flag(bootstrapAddons), before.String()), "a cluster built afresh gets that value too, and Auto Mode needs false"
		}
		found = append(found, change)
	}
	// A cluster whose access_config goes keeps what the state holds.
	if before, after := old.adminFlag(), c.adminFlag(); flips(before, after) && c.sendsAccessConfig() {
		change := BootstrapChange{
			Flag: bootstrapAdmin, Before: before, After: after, Assumed: !old.sendsAccessConfig(),
			Keep: edit.IgnoreChanges(c.Object, "access_config[0]."+bootstrapAdmin),
		}
		if c.Call != nil {
			installed, _ := m.install(c.Object)
			change.Keep, change.Effect = installed.choose(lastEKS20, lastEKS20.String()), "the module is upgraded to "+lastEKS20.String()
		}
		found = append(found, change)
	}
	return found
}

var lastEKS20 = versions.MustParse("20.37.2")

func flips(before, after value.Value) bool {
	return before.Truth() != value.Maybe && before.Truth() == after.Truth().Not()
}

// ignoredFlag stands for a flag under ignore_changes: the code no longer says what the state holds.
var ignoredFlag = value.Fresh("an ignored flag")

func (c *Cluster) addonsFlag() value.Value {
	if c.Object.Ignores(bootstrapAddons) || c.Call != nil && c.Call.Release.AtLeast("21") {
		return ignoredFlag
	}
	return c.DefaultAddons()
}

func (c *Cluster) adminFlag() value.Value {
	admin := c.BootstrapsAdmin()
	if admin == value.Maybe || c.Object.Ignores("access_config.0."+bootstrapAdmin) || c.Call != nil && c.Call.Release.AtLeast("20.11.1") {
		return ignoredFlag
	}
	site := c.CreatorSwitch().Site()
	if c.Call != nil {
		site = c.Args.Get("version").Site()
	}
	return value.NewBool(admin == value.Yes).At(site)
}

func (c *Cluster) sendsAccessConfig() bool {
	if c.Call != nil {
		return c.Call.Takes(creatorEntry)
	}
	return !c.Args.Block("access_config").Unset()
}
