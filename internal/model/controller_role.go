package model

import (
	"maps"
	"slices"
	"strings"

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
	// The EFS driver mounts file systems without AWS.
	return c.Chart != EFSDriver || slices.ContainsFunc(m.StorageClasses(), func(class *StorageClass) bool {
		return class.Is(c.Target) != value.No && class.Exists == value.Yes && class.CreatesAccessPoints()
	})
}

// NodesAllow says whether a role in sight of the cluster's nodes gives pods an action. It also reports whether all
// the nodes and their roles are in sight.
func (m *Model) NodesAllow(target Target, action string) (allowed value.Truth, allSeen bool) {
	compute := m.ComputeOf(target)
	allSeen = target.Cluster != nil && len(compute) > 0 && len(m.PossibleCompute(target)) == 0
	for _, c := range where(compute, func(c *Compute) bool { return c.Kind != FargateProfile }) {
		if role := m.RoleOf(c.RoleARN); role == nil {
			allSeen = false
		} else {
			allowed = allowed.Or(m.GrantsOf(role).Allows(action))
		}
	}
	for _, role := range m.SpareNodeRoles() {
		allowed = allowed.Or(value.TruthOf(m.GrantsOf(role).Allows(action) == value.Yes))
	}
	return allowed, allSeen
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

// AssociationsOf returns the associations that give a role.
func (m *Model) AssociationsOf(role *Role) []*Association {
	return where(m.Associations(), func(a *Association) bool { return m.RoleOf(a.RoleARN) == role })
}

// HandedOn reports whether a role may go anywhere but into its associations and into IAM: to an output, a module,
// an account or any other resource.
func (m *Model) HandedOn(role *Role) bool {
	return m.Config.Incomplete() || len(m.UsesOf(role)) > 0 || once(m, findHandedOn)[role]
}

type handedOnRoles map[*Role]bool

func findHandedOn(m *Model) handedOnRoles {
	var places []value.Value
	for _, name := range slices.Sorted(maps.Keys(m.Config.Root.Code.Outputs)) {
		places = append(places, m.Config.Root.Output(name))
	}
	types := where(m.Config.Types(), func(t string) bool { return !strings.Contains(t, "aws_iam_") && t != associationType })
	for _, o := range slices.Concat(m.Config.Objects(types...), m.Config.Calls()) {
		for _, key := range o.Args.Keys() {
			if name, _ := key.Text(); name != "depends_on" {
				places = append(places, o.Args.Get(name))
			}
		}
	}
	handed := handedOnRoles{}
	for _, place := range places {
		for _, role := range m.RolesIn(place) {
			handed[role] = true
		}
	}
	return handed
}
