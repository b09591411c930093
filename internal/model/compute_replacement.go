package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// What EKS picks for a group that names no capacity type or instance type.
var (
	onDemand             = value.NewString("ON_DEMAND")
	defaultInstanceTypes = value.NewStrings("t3.medium")
)

// Before returns what the compute was in the base, or nil. The base may be nil.
func (c *Compute) Before(base *Model) *Compute {
	if base == nil {
		return nil
	}
	old, _ := Counterpart(base, c.model, c)
	return old
}

// Replacements returns the changes since the base, which may be nil, that replace a managed group.
func (c *Compute) Replacements(base *Model) []Replacement {
	old := c.Before(base)
	if old == nil || old.Exists != value.Yes || c.Kind != ManagedGroup {
		return nil
	}
	r := replacements{of: &c.Entity}
	if before, after := old.Naming(), c.Naming(); !c.Object.Ignores("node_group_name_prefix") {
		r.add(before.differs(after), "node_group_name", before.Value(), after.Value())
	}
	r.kept(ClusterArgument, old.ClusterName(), c.ClusterName())
	r.kept("instance_types", old.runningInstanceTypes(), c.InstanceTypes())
	r.kept("capacity_type", applied(old.CapacityType().Or(onDemand), facts.NodeGroups().CapacityTypes), c.CapacityType())
	r.kept("ami_type", applied(old.SentAMIType(), facts.NodeGroups().AMITypes), c.SentAMIType())
	r.kept("disk_size", old.SentDiskSize(), c.SentDiskSize())
	r.role("node_role_arn", old.roleIdentity(), c.roleIdentity())
	r.add(DifferAsSets(old.SubnetIDs, c.SubnetIDs), "subnet_ids", old.SubnetIDs, c.SubnetIDs)
	r.add(old.RemoteAccess().differs(c.RemoteAccess()), "remote_access", old.RemoteAccess().Block, c.RemoteAccess().Block)
	r.add(c.Template().supplants(old.Template()), "launch_template", old.Template().Reference, c.Template().Reference)
	return r.found
}

func (c *Compute) runningInstanceTypes() value.Value {
	if c.Template().InstanceType().IsEmpty() == value.Yes {
		return firstFilled(c.InstanceTypes(), defaultInstanceTypes)
	}
	return c.InstanceTypes()
}

func (c *Compute) roleIdentity() roleIdentity {
	if c.Call == nil || c.makesRole().Truth() != value.Yes {
		return c.model.identityOf(c.RoleARN)
	}
	return moduleRoleIdentity(c.settings, suffixed(c.Name, "-eks-node-group"), dash)
}

func (a RemoteAccess) differs(after RemoteAccess) bool {
	if was, is := a.Block.IsEmpty(), after.Block.IsEmpty(); was != is {
		return was == is.Not()
	}
	return Differ(a.Key, after.Key) || DifferAsSets(a.Sources, after.Sources)
}

// supplants reports whether the group had no template in the base, or certainly another.
func (t *Template) supplants(old *Template) bool {
	if t.Used != value.Yes || old.Used != value.Yes {
		return t.Used == value.Yes && old.Used == value.No
	}
	config := t.group.model.Config
	switch {
	case t.Resource == nil || old.Resource == nil:
		return t.Resource == old.Resource && !t.Built && !old.Built && t.byName == old.byName && Differ(old.Reference, t.Reference)
	case trimFirstIndex(config.Moved(old.Resource.Address)) != trimFirstIndex(t.Resource.Address):
		return !config.Adopts(t.Resource.Address)
	}
	return !t.Resource.Object.Ignores("name") && !t.Resource.Object.Ignores("name_prefix") && old.naming().differs(t.naming())
}

func (t *Template) naming() Naming { return Naming{t.args.Get("name"), t.args.Get("name_prefix")} }

// Naming returns how a managed group gets its name in EKS.
func (c *Compute) Naming() Naming {
	switch {
	case c.Call == nil:
		return Naming{c.Args.Get("node_group_name"), c.Args.Get("node_group_name_prefix")}
	case c.legacy():
		return Naming{Name: c.settings.Input("name")}
	}
	return namingOf(c.Name, c.input("use_name_prefix"), dash)
}

// KeepsName reports whether a group's successor certainly gets the name that it has. A part that another resource
// computes, such as a random suffix, is commonly there to change along with the group.
func (c *Compute) KeepsName(old *Compute) bool {
	name := c.Naming().Name
	computed := func(hole value.Value) bool { return slices.ContainsFunc(hole.Mentions(), ofCreated) }
	return name.IsEmpty() != value.Yes && value.Same(name, old.Naming().Name) && !slices.ContainsFunc(holes(name), computed)
}

// CreatesBeforeDestroy reports whether Terraform makes the group's successor while the group still exists.
func (c *Compute) CreatesBeforeDestroy() bool {
	return c.Call != nil || c.Object.Lifecycle("create_before_destroy")
}

// longestGroupPrefix is the longest prefix of a group's name that the provider accepts.
const longestGroupPrefix = maxGroupName - SuffixLength

// AllowOverlap lets a group's successor start beside it, under a generated name.
func (c *Compute) AllowOverlap() edit.Change {
	name := c.Naming().Name
	switch {
	case c.legacy() || len(knownText(name)) >= longestGroupPrefix:
		return edit.Change{}
	case c.Call != nil:
		return c.setOwn("use_name_prefix", on)
	}
	var changes []edit.Change
	if !c.CreatesBeforeDestroy() {
		changes = append(changes, edit.SetLifecycle(c.Object, "create_before_destroy", true))
	}
	if !name.Unset() {
		changes = append(changes, edit.RenameKey(name, "node_group_name_prefix"), edit.AppendText(name.Site(), "-"))
	}
	return edit.All(changes...)
}
