package model

import (
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Setting is a value and the name under which it is written.
type Setting struct {
	Name  string
	Value value.Value
}

// withoutImage returns a setting that the module drops when it is given an image.
func (c *Compute) withoutImage(v value.Value) value.Value {
	if c.Call == nil {
		return v
	}
	switch c.settings.Input("ami_id").IsEmpty() {
	case value.Yes:
		return v
	case value.No:
		return value.Value{}
	}
	return value.Fresh("dropped with an image", v)
}

// SentAMIType returns the AMI type that reaches EKS.
func (c *Compute) SentAMIType() value.Value { return c.withoutImage(c.AMIType()) }

// ReadAMIType returns the AMI type where EKS or the module needs a valid one. From v21 the module always does.
func (c *Compute) ReadAMIType() value.Value {
	if c.Call != nil && c.Call.Release.AtLeast("21") {
		return c.AMIType()
	}
	return c.SentAMIType()
}

// StockAMIType returns the AMI type of the image that EKS or the module looks up for a group, or null.
func (c *Compute) StockAMIType() value.Value {
	// Until 21.17.1 the module looks up the image of a self-managed group even when it is given one.
	switch selfManaged := c.Kind == SelfManagedGroup; {
	case selfManaged && c.Call.Release.Below("20.9") && c.Template().Built:
		return value.NewString("AL2_x86_64")
	case selfManaged && c.Call.Release.Below("21.17.1"):
		return c.AMIType()
	case c.Template().HasImage() == value.Yes:
		return value.Value{}
	}
	return c.SentAMIType()
}

// SentVersion returns the Kubernetes version that reaches EKS.
func (c *Compute) SentVersion() value.Value {
	version := c.Version()
	if c.inheritsVersion() && version.IsEmpty() != value.No {
		version = value.Fresh("the cluster's version", version).WithShape(value.Shape{Type: value.StringType, NotNull: true, NotEmpty: true})
	}
	return c.withoutImage(version)
}

// SentRelease returns the AMI release that the code pins and that reaches EKS.
func (c *Compute) SentRelease() value.Value {
	if c.Call == nil {
		return c.Args.Get("release_version")
	}
	return c.withoutImage(ownOrGiven(c.input("use_latest_ami_release_version"), value.Value{}, c.input("ami_release_version")))
}

// IgnoresVersion reports whether Terraform sends the version only when it creates the group.
func (c *Compute) IgnoresVersion() bool { return c.Object.Ignores("version") }

// IgnoresRelease is IgnoresVersion for the AMI release.
func (c *Compute) IgnoresRelease() bool { return c.Object.Ignores("release_version") }

// ImageChoices returns the settings that certainly ask EKS to pick an image.
func (c *Compute) ImageChoices() []Setting {
	all := []Setting{{"version", c.SentVersion()}, {"release_version", c.SentRelease()}}
	if amiType := c.SentAMIType(); amiType.Is("CUSTOM") == value.No {
		all = append(all, Setting{"ami_type", amiType})
	}
	return where(all, func(s Setting) bool { return s.Value.IsEmpty() == value.No })
}

// SentDiskSize returns the disk size that reaches EKS. The module drops it when the group has a template.
func (c *Compute) SentDiskSize() value.Value {
	if c.Call != nil && c.Template().Used != value.No {
		return value.Value{}
	}
	return c.DiskSize()
}

// OverriddenRelease returns the AMI release that the code pins and that the module replaces by the newest, or null.
// The change makes the pin count.
func (c *Compute) OverriddenRelease() (value.Value, edit.Change) {
	const latest = "use_latest_ami_release_version"
	if c.Call == nil || c.legacy() || c.input("ami_release_version").IsEmpty() == value.Yes || c.input(latest).Truth() != value.Yes {
		return value.Value{}, edit.Change{}
	}
	if c.input("ami_id").IsEmpty() != value.Yes {
		return value.Value{}, edit.Change{}
	}
	return c.input("ami_release_version"), c.setOwn(latest, off)
}
