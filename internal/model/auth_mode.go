package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// The authentication modes.
const (
	ConfigMapOnly = "CONFIG_MAP"
	BothModes     = "API_AND_CONFIG_MAP"
	APIOnly       = "API"
)

// AuthModes lists the modes in the one order in which a cluster can go through them.
var AuthModes = []string{ConfigMapOnly, BothModes, APIOnly}

const (
	bootstrapAdmin = "bootstrap_cluster_creator_admin_permissions"
	creatorEntry   = "enable_cluster_creator_admin_permissions"
)

// ModeIs says whether the cluster is in one of the modes. The cluster may be nil.
func (c *Cluster) ModeIs(modes ...string) value.Truth {
	if c == nil || c.Object.Ignores("access_config.0.authentication_mode") {
		return value.Maybe
	}
	return value.Any(modes, c.AuthMode.Is)
}

// SendsMode reports whether Terraform tells EKS the mode. If it does not, the mode may have been changed elsewhere.
func (c *Cluster) SendsMode() bool {
	if c.Call != nil {
		return !c.Call.flag("authentication_mode").Unset()
	}
	return !c.Args.Block("access_config").Get("authentication_mode").Unset()
}

// UpdatesMode reports whether a change of the mode reaches an existing cluster.
func (c *Cluster) UpdatesMode() bool {
	ignoredByModule := c.Call != nil && c.Call.Release.AtLeast("20.11.1") && c.Call.Release.Below("20.13.1")
	return c.SendsMode() && !ignoredByModule && !c.Object.Ignores("access_config.0.authentication_mode")
}

// BootstrapsAdmin says whether EKS makes the creator an administrator as it creates the cluster. The provider sends
// false for an access_config block that leaves the flag out, although the API's own default is true.
func (c *Cluster) BootstrapsAdmin() value.Truth {
	if c.Call != nil {
		return value.TruthOf(!c.Call.Takes(creatorEntry))
	}
	config := c.Args.Block("access_config")
	return config.IsSet().Not().Or(config.Get(bootstrapAdmin).Truth())
}

// CreatorSwitchReplaces reports whether changing that flag replaces a cluster that exists.
func (c *Cluster) CreatorSwitchReplaces() bool { return c.Call == nil }

// CreatorIsAdmin says whether the identity that creates the cluster can use it.
func (c *Cluster) CreatorIsAdmin() value.Truth {
	return c.BootstrapsAdmin().Or(c.CreatorSwitch().Truth())
}

// CreatorSwitch returns the flag that makes the creator an administrator.
func (c *Cluster) CreatorSwitch() value.Value {
	if c.Call != nil {
		return c.Call.flag(creatorEntry)
	}
	return c.Args.Block("access_config").Get(bootstrapAdmin)
}

// AllowEntries returns the change that moves the cluster to API_AND_CONFIG_MAP. A first access_config block would flip
// the bootstrap flag, which replaces the cluster, so it pins that too.
func (c *Cluster) AllowEntries() edit.Change {
	if c.Target().mayBeLocal() {
		return edit.Change{} // Not every local cluster has another mode.
	}
	if c.Call != nil || !c.Args.Block("access_config").Unset() {
		return edit.SetString(c.AuthMode, BothModes)
	}
	if c.Args.Get("access_config").Written() {
		return edit.Change{} // A dynamic block that is empty here, and would be a second one for other inputs.
	}
	block := edit.AddBlock(c.Args, "access_config {\nauthentication_mode = "+edit.Quote(BothModes)+"\n"+bootstrapAdmin+" = true\n}")
	if c.Object.Ignores("access_config.0." + bootstrapAdmin) {
		return block
	}
	return edit.All(block, edit.IgnoreChanges(c.Object, "access_config[0]."+bootstrapAdmin))
}

// HasIdentityProvider reports whether people may sign in to the cluster through OIDC, without IAM.
func (m *Model) HasIdentityProvider(c *Cluster) bool {
	if c.Call != nil && c.Call.Input("identity_providers", "cluster_identity_providers").IsEmpty() != value.Yes {
		return true
	}
	return slices.ContainsFunc(m.Config.Objects("aws_eks_identity_provider_config"), func(o *eval.Object) bool {
		return m.targetNamed(o.Args.Get("cluster_name")).Is(c.Target()) != value.No
	})
}

// ScriptMayChangeMode reports whether a provisioner names the mode, or runs before something that needs the API mode.
func (m *Model) ScriptMayChangeMode(user Subject) bool {
	return slices.ContainsFunc(m.Provisioners(), func(script Provisioner) bool {
		return script.Command.Contains("authenticationMode") == value.Yes || m.WaitsFor(user, script)
	})
}
