package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/value"
)

// ControllerBindings returns what gives the controller's account a role, or may.
func (m *Model) ControllerBindings(c *Controller) []Binding {
	account := c.Account()
	bindings := where(m.bindingsFor(c.Target, account), func(b Binding) bool {
		_, isAddon := b.By.(*Addon)
		return b.By != Subject(c.Release) && (!isAddon || b.Account.Name.Known())
	})
	if role := c.RoleAnnotation(); c.CreatesAccount() != value.No && role.IsEmpty() != value.Yes {
		bindings = append(bindings, Binding{By: c.Release, Target: c.Target, Account: account, RoleARN: role})
	}
	return bindings
}

// ControllerRole returns the role in sight with whose permissions the controller certainly works, or nil.
func (m *Model) ControllerRole(c *Controller) *Role {
	var found *Role
	certain := false
	for _, b := range m.ControllerBindings(c) {
		role := m.RoleOf(b.RoleARN)
		association, associated := b.By.(*Association)
		if role == nil || found != nil && role != found || associated && association.TargetRoleARN.IsEmpty() != value.Yes {
			return nil
		}
		found = role
		if b.By == Subject(c.Release) {
			certain = certain || c.CreatesAccount() == value.Yes
		} else {
			certain = certain || b.Account.Is(c.Account()).And(b.By.Declared().Exists) == value.Yes
		}
	}
	if !certain || found.Exists != value.Yes {
		return nil
	}
	return found
}

// OnAWS is false for an autoscaler that is, or may be, set up for another cloud.
func (c *Controller) OnAWS() bool {
	provider := c.Values().Get("cloudProvider")
	return c.Chart != AutoscalerChart || provider.IsEmpty().Or(provider.Is("aws")) == value.Yes
}

// providers returns the clouds or services that ExternalDNS or Velero is told to use.
func (c *Controller) providers() []value.Value {
	switch values := c.Values(); {
	case c.Chart == ExternalDNSChart && values.Get("provider").Kind() == value.Map:
		return []value.Value{values.Get("provider", "name")}
	case c.Chart == ExternalDNSChart:
		return []value.Value{values.Get("provider")}
	case c.Chart == VeleroChart:
		providers := []value.Value{values.Get("configuration", "provider")}
		for _, layer := range values.Layers() {
			for _, location := range layer.Get("configuration").Blocks("backupStorageLocation") {
				providers = append(providers, location.Get("provider"))
			}
		}
		return providers
	}
	return nil
}

// NeedsRole reports whether the controller calls AWS with the role of its account or its node, in a way that is judged.
func (m *Model) NeedsRole(c *Controller) bool {
	elsewhere := func(provider value.Value) bool {
		return provider.IsEmpty().Or(provider.Is("aws")).Or(provider.Is("velero.io/aws")) != value.Yes
	}
	hasKeys := c.MayBeGiven("AWS_ACCESS_KEY_ID", "AWS_ROLE_ARN", "AWS_SHARED_CREDENTIALS_FILE", "AWS_PROFILE") ||
		c.Values().Mentions("awsAccess", "secretKeyRefNameOverride", "existingSecret", "secretContents", "secretConfiguration", "/.aws", "iam.amazonaws.com/role")
	if c.Facts.Permissions.Action == "" || hasKeys || !c.OnAWS() || slices.ContainsFunc(c.providers(), elsewhere) {
		return false
	}
	return c.Chart != EFSDriver || m.ProvisionsEFS(c.Target)
}

// RolesMeantFor returns the roles that were evidently made for a controller: by their module's flag, or since they
// trust just its account.
func (m *Model) RolesMeantFor(c *Controller) []*Role {
	account := c.Account()
	return where(m.Roles(), func(role *Role) bool {
		flagged := role.Call != nil && role.hasFlag(c.Facts.Permissions.Flags) == value.Yes
		if flagged && len(m.Clusters()) > 1 {
			flagged = slices.ContainsFunc(m.AssociationsOf(role), func(a *Association) bool { return a.Target == c.Target })
		}
		return role.Exists == value.Yes && (flagged || account.Subject().Known() && m.admits(role, c.Target, account))
	})
}

func (r *Role) hasFlag(flags []string) value.Truth {
	own := r.own().Flags
	return value.Any(flags, func(flag string) value.Truth { return own[flag] })
}
