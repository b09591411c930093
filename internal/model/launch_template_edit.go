package model

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// suits reports whether the template is a resource whose block serves nothing but groups that pass a test, so that an
// edit made for one of them harms nothing else.
func (t *Template) suits(test func(*Compute) bool) bool {
	if t.Resource == nil {
		return false
	}
	m, o := t.group.model, t.Resource.Object
	others := slices.Concat(m.Config.Objects("aws_autoscaling_group", "aws_instance", "aws_ec2_fleet", "aws_spot_fleet_request"), m.OpaqueCalls())
	return !slices.ContainsFunc(others, func(other *eval.Object) bool { return o.MentionedIn(other.Args) }) &&
		!slices.ContainsFunc(m.Compute(), func(c *Compute) bool {
			used := c.Template().Resource
			return used != nil && used.Object.Block == o.Block && (c.Kind != ManagedGroup || !test(c))
		})
}

// Drop deletes a setting of the template, provided that every group which uses it passes a test.
func (t *Template) Drop(setting value.Value, test func(*Compute) bool) edit.Change {
	if !t.suits(test) {
		return edit.Change{}
	}
	return edit.Remove(setting)
}

// dataDevice returns the device that holds a node's containers, or "" when that depends on the image.
func (c *Compute) dataDevice() string {
	switch amiType := c.AMIType(); {
	case c.Template().HasImage() != value.No:
		return ""
	case amiType.Unset() || SystemOf(amiType).AmazonLinux():
		return "/dev/xvda"
	case SystemOf(amiType) == Bottlerocket:
		return "/dev/xvdb"
	}
	return ""
}

// MoveDiskSize turns the group's disk size into a block device mapping of its template.
func (t *Template) MoveDiskSize() edit.Change {
	size, device := t.group.DiskSize(), t.group.dataDevice()
	switch {
	case device == "":
		return edit.Change{}
	case t.Built:
		return t.group.mapDiskSize(size, device)
	}
	remove := t.group.drop("disk_size", func(c *Compute) bool { return c.Template().Resource != nil })
	if t.suits(func(c *Compute) bool { return value.Same(c.Template().volumeSize(device), c.DiskSize()) }) {
		return remove
	}
	if !t.suits(func(c *Compute) bool { return value.Same(c.DiskSize(), size) && c.dataDevice() == device }) {
		return edit.Change{}
	}
	module := t.Resource.Object.Module
	code, ok := edit.CodeOf(size, module)
	mappings := t.blocks("block_device_mappings")
	if !ok || slices.ContainsFunc(mappings, func(mapping value.Value) bool { return !mapping.Get("device_name").Known() }) {
		return edit.Change{}
	}
	write := edit.AddBlock(t.args, fmt.Sprintf("block_device_mappings {\ndevice_name = %q\n\nebs {\nvolume_size = %s\n}\n}", device, code))
	for _, mapping := range mappings {
		if volume := mapping.Block("ebs").Get("volume_size"); mapping.Get("device_name").Is(device) == value.Yes {
			write = edit.Set(volume, code)
		}
	}
	return edit.All(remove, write.In(module))
}

// volumeSize returns the size that the template gives a device, or null.
func (t *Template) volumeSize(device string) value.Value {
	for _, mapping := range t.blocks("block_device_mappings") {
		if mapping.Get("device_name").Is(device) == value.Yes {
			return mapping.Block("ebs").Get("volume_size")
		}
	}
	return value.Value{}
}

// mapDiskSize rewrites a module's disk_size where it stands, which in the defaults changes all groups that inherit it.
func (c *Compute) mapDiskSize(size value.Value, device string) edit.Change {
	if slices.ContainsFunc(c.model.ManagedGroups(), func(other *Compute) bool {
		template := other.Template()
		return samePlace(other.DiskSize().Site(), size.Site()) && (!template.Built || !template.MapsDevices() && other.dataDevice() != device)
	}) {
		return edit.Change{}
	}
	mapping := fmt.Sprintf("{\nroot = {\ndevice_name = %q\nebs = { volume_size = %s }\n}\n}", device, size.Site().Source())
	return edit.All(c.renameSetting(size, "disk_size", "block_device_mappings"), edit.Set(size, mapping))
}

// MoveSSHKey turns the group's remote access, which must name nothing but a key, into the key of its template.
func (t *Template) MoveSSHKey() edit.Change {
	c, remote := t.group, t.group.RemoteAccess()
	access, key := remote.Block, remote.Key
	if key.Unset() || remote.Sources.IsEmpty() != value.Yes {
		return edit.Change{}
	}
	if t.Built {
		return c.renameSSHKey(access, key)
	}
	if !t.suits(func(other *Compute) bool { return value.Same(other.RemoteAccess().Key, key) }) {
		return edit.Change{}
	}
	module, name := t.Resource.Object.Module, t.args.Get("key_name")
	block := func(of *Compute) value.Value { return of.RemoteAccess().Block }
	if !suitsAll(c.model.Compute(), access, block, func(other *Compute) bool { return other.Template().Resource != nil }) {
		return edit.Change{}
	}
	switch code, ok := edit.CodeOf(key, module); {
	case value.Same(name, key):
		return edit.Remove(access)
	case ok && name.Unset():
		return edit.All(edit.Remove(access), edit.Set(name, code).In(module))
	}
	return edit.Change{}
}

func (c *Compute) renameSSHKey(access, key value.Value) edit.Change {
	// The key's code keeps its meaning only where it already stands inside the setting.
	code, ok := key.Site().Source(), access.Site().Range.Overlaps(key.Site().Range)
	if !ok {
		code = access.Site().Source() + ".ec2_ssh_key"
	}
	if slices.ContainsFunc(c.model.ManagedGroups(), func(other *Compute) bool {
		return samePlace(other.RemoteAccess().Block.Site(), access.Site()) && (!other.Template().Built || !ok && other.RemoteAccess().Key.Unset())
	}) {
		return edit.Change{}
	}
	return edit.All(c.renameSetting(access, "remote_access", "key_name"), edit.Set(access, code))
}
