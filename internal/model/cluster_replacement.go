package model

import "github.com/ekscheck/ekscheck/internal/value"

// ClusterReplacements returns the changes since the base that replace a cluster. The two bootstrap flags are not
// compared. The base and the cluster may be nil.
func (m *Model) ClusterReplacements(base *Model, c *Cluster) []Replacement {
	old, existed := m.ClusterBefore(base, c)
	if !existed {
		return nil
	}
	before, after := old.fixedSettings(), c.fixedSettings()
	r := replacements{of: &c.Entity}
	r.kept("name", old.Name, c.Name)
	r.role(RoleArgument, base.clusterRoleIdentity(old), m.clusterRoleIdentity(c))
	r.kept("kubernetes_network_config.0.ip_family", applied(old.IPFamily, []string{"ipv4", "ipv6"}), after.ipFamily)
	r.kept("kubernetes_network_config.0.service_ipv4_cidr", before.serviceCIDR, after.serviceCIDR)
	r.kept("compute_config.0.node_role_arn", before.nodeRole, after.nodeRole)
	r.kept("outpost_config.0.control_plane_instance_type", before.outpost.Get("control_plane_instance_type"), after.outpost.Get("control_plane_instance_type"))
	r.kept("outpost_config.0.control_plane_placement", before.placement(), after.placement())
	r.add(old.Encrypts() == value.Yes && c.Encrypts() == value.No, EncryptionArgument, before.encryption, after.encryption)
	if m.ProviderVersion("aws").Versions().Below("5.25") {
		r.add(DifferAsSets(old.SubnetIDs, c.SubnetIDs), "vpc_config.0.subnet_ids", old.SubnetIDs, c.SubnetIDs)
		r.add(DifferAsSets(before.securityGroups, after.securityGroups), "vpc_config.0.security_group_ids", before.securityGroups, after.securityGroups)
	}
	return r.found
}

// fixedSettings are the settings of a cluster that only matter because they cannot change.
type fixedSettings struct {
	ipFamily, serviceCIDR, nodeRole, outpost, encryption, securityGroups value.Value
}

func (s fixedSettings) placement() value.Value {
	return s.outpost.Block("control_plane_placement").Get("group_name")
}

func (c *Cluster) fixedSettings() fixedSettings {
	if c.Call == nil {
		network := c.Args.Block("kubernetes_network_config")
		return fixedSettings{
			ipFamily: network.Get("ip_family"), serviceCIDR: network.Get("service_ipv4_cidr"),
			nodeRole: c.Args.Block("compute_config").Get("node_role_arn"), outpost: c.Args.Block("outpost_config"),
			securityGroups: c.Args.Block("vpc_config").Get("security_group_ids"),
			encryption:     c.Args.Block("encryption_config"),
		}
	}
	return fixedSettings{
		ipFamily: c.Call.Input("ip_family", "cluster_ip_family"), serviceCIDR: c.Call.Input("service_ipv4_cidr", "cluster_service_ipv4_cidr"),
		nodeRole: c.Call.Input("compute_config", "cluster_compute_config").Get("node_role_arn"), outpost: c.Call.Input("outpost_config"),
		securityGroups: c.Call.Input("additional_security_group_ids", "cluster_additional_security_group_ids"),
		encryption:     c.Call.Input("encryption_config", "cluster_encryption_config"),
	}
}

// Encrypts says whether the cluster is created with an encryption configuration.
func (c *Cluster) Encrypts() value.Truth {
	config := c.fixedSettings().encryption
	if c.Call == nil {
		return config.IsSet()
	}
	given := config.IsEmpty().Not()
	// From v21 an empty object switches encryption on, and only null switches it off. The old name keeps its meaning.
	if c.Call.inputName("encryption_config", "cluster_encryption_config") == "encryption_config" {
		given = config.IsSet()
	}
	return given.And(c.OnOutpost().Not())
}

func (m *Model) clusterRoleIdentity(c *Cluster) roleIdentity {
	switch {
	case c.Call == nil || c.Call.Input("create_iam_role", "manage_cluster_iam_resources").Truth() != value.Yes:
		return m.identityOf(c.RoleARN)
	case c.Call.Release.AtLeast("18"):
		return moduleRoleIdentity(c.Call, suffixed(c.Name, "-cluster"), c.Call.Input("prefix_separator").Or(dash))
	}
	naming := Naming{Name: c.Call.Input("cluster_iam_role_name")}
	if naming.Name.IsEmpty() == value.Yes {
		naming = Naming{Prefix: c.Name}
	}
	return roleIdentity{Naming: naming, path: c.Call.Input("iam_path")}
}

var dash = value.NewString("-")
