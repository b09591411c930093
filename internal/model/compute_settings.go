package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// legacy reports whether module v17 makes it. That major has other keys, and its defaults are not modelled.
func (c *Compute) legacy() bool { return c.Call != nil && c.Call.Release.Below("18") }

// isEntry reports whether the module that makes the cluster makes it too.
func (c *Compute) isEntry() bool {
	_, ok := c.settings.(entry)
	return ok
}

// input returns a setting that only the module has. It is null for a resource, and unknown in v17.
func (c *Compute) input(names ...string) value.Value {
	switch {
	case c.Call == nil:
		return value.Value{}
	case c.legacy():
		return value.Fresh("a setting of module v17")
	}
	// Many rules ask for the same few, which are mostly left out and so have a long way to their default.
	key := strings.Join(names, " ")
	if _, done := c.inputs[key]; !done {
		if c.inputs == nil {
			c.inputs = map[string]value.Value{}
		}
		c.inputs[key] = c.settings.Input(names...)
	}
	return c.inputs[key]
}

// inputOrLegacy is input for a setting that the managed groups of module v17 have too, under a name of their own.
func (c *Compute) inputOrLegacy(name, legacy string) value.Value {
	if c.legacy() && c.Kind == ManagedGroup {
		return c.settings.Input(legacy).Or(value.Fresh("a default of module v17"))
	}
	return c.input(name)
}

// named returns a setting that has one name everywhere.
func (c *Compute) named(name string) value.Value {
	if c.Call == nil {
		return c.Args.Get(name)
	}
	return c.inputOrLegacy(name, name)
}

// Sizes are the bounds of a group and the number of nodes that it starts with.
type Sizes struct{ Min, Desired, Max value.Value }

// Sizes returns the sizes of a group. Those of a Fargate profile are null.
func (c *Compute) Sizes() Sizes {
	size := func(which string) value.Value {
		if c.Call == nil {
			return c.Args.Block("scaling_config").Get(which + "_size")
		}
		return c.inputOrLegacy(which+"_size", which+"_capacity")
	}
	return Sizes{size("min"), size("desired"), size("max")}
}

// IgnoresDesiredSize reports whether Terraform sends the desired size only when it creates the group.
func (c *Compute) IgnoresDesiredSize() bool {
	return c.Call != nil || c.Object.Ignores("scaling_config.0.desired_size")
}

// IgnoresMinimum is IgnoresDesiredSize for the minimum.
func (c *Compute) IgnoresMinimum() bool { return c.Object.Ignores("scaling_config.0.min_size") }

// Taint is a taint of a managed group. Its Effect is spelt as EKS does: NO_SCHEDULE.
type Taint struct{ Key, Value, Effect value.Value }

// Taints returns the taints that EKS puts on a managed group's nodes. Those that user data gives to the kubelet are
// not among them.
func (c *Compute) Taints() []Taint {
	given := c.Args.Blocks("taint")
	if c.legacy() && c.Kind == ManagedGroup {
		given = c.settings.Input("taints").Elements()
	} else if c.Call != nil {
		given = c.input("taints").Elements()
	}
	taints := make([]Taint, len(given))
	for i, taint := range given {
		taints[i] = Taint{taint.Get("key"), taint.Get("value"), taint.Get("effect")}
	}
	return taints
}

// Selector picks the pods of a Fargate profile. Its namespace and labels may hold the wildcards * and ?.
type Selector struct{ Namespace, Labels value.Value }

// Selectors returns the selectors of a Fargate profile.
func (c *Compute) Selectors() []Selector {
	given := c.Args.Blocks("selector")
	if c.Call != nil {
		given = c.settings.Input("selectors").Elements()
	}
	selectors := make([]Selector, len(given))
	for i, selector := range given {
		selectors[i] = Selector{selector.Get("namespace"), selector.Get("labels")}
	}
	return selectors
}

// InstanceTypes returns the list that a managed group itself names. Its template may name one instead.
func (c *Compute) InstanceTypes() value.Value { return c.named("instance_types") }

// IgnoresMachines reports whether Terraform sends the instance types or the AMI type only when it creates the group.
func (c *Compute) IgnoresMachines() bool {
	return c.Object.Ignores("instance_types") || c.Object.Ignores("ami_type")
}

// CapacityType returns ON_DEMAND, SPOT or CAPACITY_BLOCK, or null when EKS chooses.
func (c *Compute) CapacityType() value.Value { return c.named("capacity_type") }

// DiskSize returns the size that is written, whether or not it reaches EKS.
func (c *Compute) DiskSize() value.Value { return c.named("disk_size") }

// RemoteAccess is how EKS lets SSH into a managed group's nodes: with which key, and from which security groups.
type RemoteAccess struct{ Block, Key, Sources value.Value }

// RemoteAccess returns the group's remote access, all of which is null when it has none.
func (c *Compute) RemoteAccess() RemoteAccess {
	block := c.Args.Block("remote_access")
	if c.Call != nil {
		block = c.input("remote_access")
	}
	return RemoteAccess{block, block.Get("ec2_ssh_key"), block.Get("source_security_group_ids")}
}

// OwnVersion returns the Kubernetes version that is written on the group.
func (c *Compute) OwnVersion() value.Value {
	if c.Call == nil {
		return c.Args.Get("version")
	}
	if c.legacy() && c.Kind == ManagedGroup {
		return c.settings.Input("version")
	}
	return c.input("kubernetes_version", "cluster_version")
}

func (c *Compute) inheritsVersion() bool { return c.isEntry() && !c.legacy() }

// Version returns the Kubernetes version that is sent for the group. The eks module sends the cluster's unless the
// group has its own. With none, a new group gets the cluster's and an old one stays where it is.
func (c *Compute) Version() value.Value {
	if c.inheritsVersion() {
		return firstFilled(c.OwnVersion(), c.Cluster.Version)
	}
	return c.OwnVersion()
}

// VersionWhenNew returns the Kubernetes version that the group gets when it is created.
func (c *Compute) VersionWhenNew() value.Value {
	if c.Cluster != nil {
		return firstFilled(c.Version(), c.Cluster.Version)
	}
	return c.Version()
}

// Owner returns whose setting v is: the cluster's where the group takes it from the module's defaults for all groups,
// and else the group's.
func (c *Compute) Owner(v value.Value) Subject {
	isV := func(own value.Value) bool { return sameSite(own, v) }
	if e, ok := c.settings.(entry); ok && c.Exists == value.Yes && !slices.ContainsFunc(e.Value.Elements(), isV) {
		return c.Cluster
	}
	return c
}
