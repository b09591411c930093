package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Template is the launch template of a group. Where it is out of sight, all that it holds is unknown.
type Template struct {
	// Used says whether the group has a template at all. With No, all that it holds is null.
	Used value.Truth
	// Resource is the aws_launch_template in sight that the group refers to, or nil.
	Resource *Entity
	// Built is true of a template that the eks module makes from the group's settings.
	Built bool
	// Pinned is true when the group may name a version by number or ignores new ones, so that edits to an
	// existing template do not reach it.
	Pinned bool
	// Reference is the id or the name by which the group refers to a template that is not Built.
	Reference value.Value

	byName bool
	group  *Compute
	// args are the arguments of a template that is not Built.
	args value.Value
}

// Template returns the group's launch template. It is never nil.
func (c *Compute) Template() *Template {
	if c.template == nil {
		c.template = c.findTemplate()
		c.template.group = c
	}
	return c.template
}

// Unseen returns the template as one whose content is unknown.
func (t *Template) Unseen() *Template {
	return &Template{Used: t.Used, Reference: t.Reference, byName: t.byName, group: t.group, args: value.Fresh("a launch template out of sight")}
}

func (c *Compute) findTemplate() *Template {
	if c.Kind == FargateProfile {
		return &Template{}
	}
	if mixed := c.Args.Block("mixed_instances_policy", "launch_template", "launch_template_specification"); c.Call == nil && !mixed.Unset() {
		return c.model.templateNamed(mixed.IsSet(), mixed.Get("launch_template_id"), mixed.Get("launch_template_name"), mixed.Get("version"))
	}
	if c.Call == nil {
		block := c.Args.Block("launch_template")
		t := c.model.templateNamed(block.IsSet(), block.Get("id"), block.Get("name"), block.Get("version"))
		t.Pinned = t.Pinned || c.Object.Ignores("launch_template.0.version")
		return t
	}
	create, name, version := c.input("create_launch_template").Truth(), c.input("launch_template_name"), c.input("launch_template_version")
	used := value.Yes
	if c.Kind == ManagedGroup && c.Call.Release.Below("19") {
		used = create.Or(name.IsEmpty().Not())
	} else if c.Kind == ManagedGroup {
		used = c.input("use_custom_launch_template").Truth()
	}
	switch {
	case used == value.Yes && create == value.Yes:
		_, pinned := version.Int()
		return &Template{Used: used, Built: true, Pinned: pinned}
	case used == value.No || create == value.No:
		return c.model.templateNamed(used, c.input("launch_template_id"), name, version)
	}
	return (&Template{Used: used}).Unseen()
}

func (m *Model) templateNamed(used value.Truth, id, name, version value.Value) *Template {
	t := &Template{Used: used}
	if used == value.No {
		return t
	}
	t.Reference, t.byName = firstFilled(id, name), id.IsEmpty() == value.Yes
	o := eval.ObjectOf(t.Reference, "aws_launch_template")
	if o == nil && t.byName {
		o = once(m, indexTemplates)[name.Identity()]
	}
	if o == nil || used != value.Yes {
		return t.Unseen()
	}
	t.Resource, t.args = Block(o), o.Args
	_, numbered := version.Int()
	t.Pinned = numbered || version.Opaque() && !o.MentionedIn(version)
	return t
}

type templatesByName map[value.Identity]*eval.Object

func indexTemplates(m *Model) templatesByName {
	index := templatesByName{}
	for _, o := range m.Config.Objects("aws_launch_template") {
		name := o.Args.Get("name")
		if _, taken := index[name.Identity()]; taken {
			index[name.Identity()] = nil // Two regions may use one name.
		} else if !name.Unset() {
			index[name.Identity()] = o
		}
	}
	return index
}

// Image returns the id of the template's own image, which is empty when EKS or the module picks one.
func (t *Template) Image() value.Value {
	if t.Built {
		return t.group.input("ami_id")
	}
	return t.args.Get("image_id")
}

// HasImage says whether the template names an image.
func (t *Template) HasImage() value.Truth { return t.Image().IsEmpty().Not() }

// InstanceType returns the instance type that the template names.
func (t *Template) InstanceType() value.Value { return t.args.Get("instance_type") }

// block returns a nested block of which there is at most one, or the module's setting of the same name.
func (t *Template) block(name string) value.Value {
	if t.Built {
		return t.group.input(name)
	}
	return t.args.Block(name)
}

// blocks is block for those that repeat.
func (t *Template) blocks(name string) []value.Value {
	if t.Built {
		return t.group.input(name).Elements()
	}
	return t.args.Blocks(name)
}

// MapsDevices reports whether the template has block device mappings, or may.
func (t *Template) MapsDevices() bool { return len(t.blocks("block_device_mappings")) > 0 }

// VolumeKeys returns the KMS keys of the volumes that are certainly encrypted.
func (t *Template) VolumeKeys() []value.Value {
	var ids []value.Value
	for _, mapping := range t.blocks("block_device_mappings") {
		if volume := mapping.Block("ebs"); volume.Get("encrypted").Truth() == value.Yes {
			ids = append(ids, volume.Get("kms_key_id"))
		}
	}
	return ids
}

// Reserved returns the settings that the template certainly has and that EKS keeps for itself in a managed group.
func (t *Template) Reserved() []Setting {
	var found []Setting
	add := func(has value.Truth, name string, v value.Value) {
		if has == value.Yes {
			found = append(found, Setting{name, v})
		}
	}
	profile, market := t.args.Block(InstanceProfile), t.block("instance_market_options")
	hibernation, shutdown := t.args.Block("hibernation_options"), t.args.Get("instance_initiated_shutdown_behavior")
	add(profile.Get("name").IsEmpty().And(profile.Get("arn").IsEmpty()).Not(), InstanceProfile, profile)
	add(market.Get("market_type").Is("spot"), "instance_market_options", market)
	add(hibernation.Get("configured").Truth(), "hibernation_options", hibernation)
	add(shutdown.IsEmpty().Not(), "instance_initiated_shutdown_behavior", shutdown)
	for _, nic := range t.args.Blocks("network_interfaces") {
		add(nic.Get("subnet_id").IsEmpty().Not(), "network_interfaces.subnet_id", nic.Get("subnet_id"))
	}
	return found
}

// InstanceProfile is the Name of the Reserved setting that gives instances a role.
const InstanceProfile = "iam_instance_profile"

// SecurityGroupIDs returns the groups that the template puts on the nodes. Those that the eks module attaches are its
// outputs node_security_group_id and cluster_primary_security_group_id. With none, EKS attaches the primary group.
func (t *Template) SecurityGroupIDs() []value.Value {
	ids := t.args.Get("vpc_security_group_ids").Elements()
	if t.Built {
		ids = t.group.moduleSecurityGroups()
	}
	for _, nic := range t.blocks("network_interfaces") {
		ids = slices.Concat(ids, nic.Get("security_groups").Elements())
	}
	return where(ids, func(id value.Value) bool { return id.IsEmpty() != value.Yes })
}

func (c *Compute) moduleSecurityGroups() []value.Value {
	ids := []value.Value{c.input("cluster_primary_security_group_id")}
	if c.isEntry() {
		ids = []value.Value{
			ownOrGiven(c.Call.Input("create_node_security_group"), c.Call.Attr("node_security_group_id"), c.Call.Input("node_security_group_id")),
			ownOrGiven(c.input("attach_cluster_primary_security_group"), c.Call.Attr("cluster_primary_security_group_id"), value.Value{}),
		}
	}
	// The module can make a group for these nodes alone, which matters only when it has rules.
	if c.input("security_group_rules", "security_group_ingress_rules").IsEmpty() != value.Yes {
		ids = append(ids, c.output("security_group_id"))
	}
	return append(ids, c.input("vpc_security_group_ids").Elements()...)
}
