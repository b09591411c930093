package model

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/value"
)

// LimitedName is the name of a role or a managed group, as the provider gets it.
type LimitedName struct {
	Subject Subject
	// Of says whose name it is, for a message, and Key tells the names of one subject apart.
	Of, Key string
	// Name is without the Separator that ends a prefix. Source is the value that a person would shorten.
	Name, Separator, Source value.Value
	// UsePrefix is true when the provider adds a unique suffix. Only a module's flag can be set.
	UsePrefix value.Value
	// Argument is the provider's argument for a whole name, and Limit the most characters that it takes.
	Argument string
	Limit    int
}

const (
	maxRoleName  = 64
	maxGroupName = 63
)

// LimitedNames returns the names of the root's roles and managed groups.
func (m *Model) LimitedNames() []LimitedName {
	var all []LimitedName
	for _, o := range m.Config.Objects("aws_iam_role") {
		all = append(all, limitedRoleName(Block(o), "the role", "role").either(o.Args.Get("name"), o.Args.Get("name_prefix")))
	}
	for _, call := range m.allCalls() {
		all = append(all, call.roleNames()...)
	}
	for _, c := range m.Clusters() {
		if c.Call != nil && c.Call.Release.AtLeast("18") {
			all = append(all, c.roleNames()...)
		}
	}
	for _, c := range m.Compute() {
		all = append(all, c.limitedNames()...)
	}
	return all
}

func limitedRoleName(subject Subject, of, key string) LimitedName {
	return LimitedName{Subject: subject, Of: of, Key: key, Argument: "name", Limit: maxRoleName}
}

// either is a name from one of two arguments, a whole name or a prefix.
func (n LimitedName) either(name, prefix value.Value) LimitedName {
	n.Name, n.Separator, n.UsePrefix = name, value.NewString(""), off
	if name.Unset() {
		n.Name, n.UsePrefix = prefix, on
	}
	n.Source = n.Name
	return n
}

// flagged is a name from a module's inputs PREFIXname and PREFIXuse_name_prefix. Without the first, the module puts
// source between before and after.
func (n LimitedName) flagged(s settings, prefix, before string, source value.Value, after string) LimitedName {
	n.Separator, n.UsePrefix = value.NewString("-"), s.Input(prefix+"use_name_prefix")
	n.Name = s.Input(prefix + "name")
	n.Source = n.Name
	if n.Name.IsEmpty() == value.Yes && !source.Unset() {
		n.Name, n.Source = value.Concat(value.NewString(before), source, value.NewString(after)), source
	}
	return n
}

func (c *Cluster) roleNames() []LimitedName {
	var all []LimitedName
	if c.Call.Input("create_iam_role").Truth() == value.Yes {
		n := limitedRoleName(c, "the cluster's role", "cluster-role").flagged(c.Call, "iam_role_", "", c.Name, "-cluster")
		n.Separator = c.Call.Input("prefix_separator").Or(n.Separator)
		all = append(all, n)
	}
	autoMode := c.AutoMode.Truth().Or(c.Call.Input("create_auto_mode_iam_resources").Truth())
	if autoMode.And(c.Call.Input("create_node_iam_role").Truth()) == value.Yes {
		all = append(all, limitedRoleName(c, "the Auto Mode node role", "node-role").flagged(c.Call, "node_iam_role_", "", c.Name, "-eks-auto"))
	}
	return all
}

func (c *Compute) limitedNames() []LimitedName {
	group := LimitedName{Subject: c, Of: "the node group", Key: "group", Argument: "node_group_name", Limit: maxGroupName}
	switch {
	case c.Call == nil && c.Kind == ManagedGroup:
		return []LimitedName{group.either(c.Args.Get("node_group_name"), c.Args.Get("node_group_name_prefix"))}
	case c.Call == nil || c.legacy():
		return nil
	}
	name := c.Name
	if _, isEntry := c.settings.(entry); !isEntry {
		name = c.settings.Input("name")
	}
	var all []LimitedName
	if c.Kind == ManagedGroup {
		all = append(all, group.flagged(c.settings, "", "", name, ""))
	}
	if c.makesRole().Truth() == value.Yes {
		suffix := map[ComputeKind]string{ManagedGroup: "-eks-node-group", SelfManagedGroup: "-node-group"}[c.Kind]
		all = append(all, limitedRoleName(c, fmt.Sprintf("the role of %s", c), "role").flagged(c.settings, "iam_role_", "", name, suffix))
	}
	return all
}

// roleNames returns the names of the roles that a call makes, other than a cluster's and its compute's.
func (c *Call) roleNames() []LimitedName {
	roles := moduleRoles(c)
	if len(roles) == 0 {
		return nil
	}
	n := limitedRoleName(roles[0], "the role", "role")
	switch {
	case c.Source.Subdir == karpenterFolder:
		return c.karpenterNames(roles[0], roles[1])
	case c.Takes("use_name_prefix"):
		return []LimitedName{n.flagged(c, "", "", value.Value{}, "")}
	case c.Takes("role_name_use_prefix"):
		n = n.flagged(c, "role_", "", c.Input("name"), "")
		n.UsePrefix = c.Input("role_name_use_prefix")
		return []LimitedName{n}
	}
	return []LimitedName{n.either(c.Input("role_name"), c.Input("role_name_prefix"))}
}

func (c *Call) karpenterNames(controller, node *Role) []LimitedName {
	controllerPrefix, nodePrefix := "iam_role_", "node_iam_role_"
	if c.Release.Below("20") {
		controllerPrefix, nodePrefix = "irsa_", "iam_role_"
	}
	cluster := c.Input("cluster_name")
	return []LimitedName{
		limitedRoleName(controller, "Karpenter's controller role", "role").flagged(c, controllerPrefix, "KarpenterIRSA-", cluster, ""),
		limitedRoleName(node, "Karpenter's node role", "role").flagged(c, nodePrefix, "Karpenter-", cluster, ""),
	}
}
