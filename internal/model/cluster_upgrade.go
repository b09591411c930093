package model

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
	"github.com/ekscheck/ekscheck/internal/versions"
)

// ClusterBefore returns what a cluster certainly was in the base. Both may be nil.
func (m *Model) ClusterBefore(base *Model, c *Cluster) (*Cluster, bool) {
	if base == nil || c == nil {
		return nil, false
	}
	old, existed := Counterpart(base, m, c)
	return old, existed && old.Exists == value.Yes
}

// StartsOver reports whether a cluster gets both another name and another state, which leaves the old one standing.
func (m *Model) StartsOver(base *Model, old, c *Cluster) bool {
	before, after := base.Config.Root.Code.BackendKey(), m.Config.Root.Code.BackendKey()
	return before != "" && after != "" && before != after && Differ(old.Name, c.Name)
}

// IgnoresVersion reports whether Terraform sends the version only when it creates the cluster.
func (c *Cluster) IgnoresVersion() bool { return c.Object.Ignores("version") }

// RunningMinor is Minor where Terraform keeps the cluster at that version. The cluster may be nil.
func (c *Cluster) RunningMinor() (versions.Version, bool) {
	version, known := c.Minor()
	return version, known && !c.IgnoresVersion()
}

// SupportType returns STANDARD when EKS upgrades the cluster rather than charge for extended support.
func (c *Cluster) SupportType() value.Value {
	if c.Call == nil {
		return c.Args.Block("upgrade_policy").Get("support_type")
	}
	return c.Call.Input("upgrade_policy", "cluster_upgrade_policy").Get("support_type")
}

// Protected reports whether Terraform refuses any plan that destroys the cluster.
func (c *Cluster) Protected() bool { return c.Object.Lifecycle("prevent_destroy") }

// KeepV17Names returns the change that keeps the role and the security group of a cluster which leaves v17 of the eks
// module, whose later majors name them otherwise. It reports false for any other cluster.
func (c *Cluster) KeepV17Names(old *Cluster) (edit.Change, bool) {
	if old.Call == nil || c.Call == nil || old.Call.Release.AtLeast("18") || c.Call.Release.Below("18") {
		return edit.Change{}, false
	}
	name, group := c.Name.Site().Source(), c.Call.inputName("security_group_name", "cluster_security_group_name")
	description := c.Call.inputName("security_group_description", "cluster_security_group_description")
	moved := fmt.Sprintf("moved {\nfrom = %s.aws_iam_role.cluster[0]\nto = %[1]s.aws_iam_role.this[0]\n}", c.Object.LocalAddress())
	changes := []edit.Change{edit.AddAfter(c.Args, moved)}
	for _, input := range [][2]string{{"prefix_separator", `""`}, {"iam_role_name", name}, {group, name}, {description, `"EKS cluster security group."`}} {
		if given := c.Args.Get(input[0]); !given.Written() {
			changes = append(changes, edit.Set(given, input[1]).In(c.Object.Module))
		}
	}
	return edit.All(changes...), c.Name.Written() && c.Call.Takes("prefix_separator") && c.Call.Input("create_iam_role").Truth() == value.Yes
}
