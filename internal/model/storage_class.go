package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// The provisioners that a storage class on EKS names.
const (
	EBSProvisioner      = "ebs.csi.aws.com"
	InTreeProvisioner   = "kubernetes.io/aws-ebs"
	AutoModeProvisioner = "ebs.csi.eks.amazonaws.com"
	EFSProvisioner      = "efs.csi.aws.com"
)

// The drivers that serve them. The add-on and the chart of each have the same name.
const (
	EBSDriver = "aws-ebs-csi-driver"
	EFSDriver = "aws-efs-csi-driver"
)

const (
	defaultClassAnnotation     = "storageclass.kubernetes.io/is-default-class"
	betaDefaultClassAnnotation = "storageclass.beta.kubernetes.io/is-default-class"
)

var firstConsumer = value.NewString("WaitForFirstConsumer")

// StorageClass is a storage class. Its Entity is that of the driver for one that the driver makes, and has no Object
// for the built-in one.
type StorageClass struct {
	Entity
	Target
	// BuiltIn is true of gp2, with which EKS creates every cluster in a region.
	BuiltIn bool

	Name, Provisioner, BindingMode, Parameters value.Value
	// Default is "true" for a default class.
	Default value.Value
}

// StorageClasses returns the classes that the root declares as objects.
func (m *Model) StorageClasses() []*StorageClass {
	return collect(m, func(m *Model) []*StorageClass {
		var classes []*StorageClass
		objects := m.KubeObjects("StorageClass")
		patches := where(objects, func(o *KubeObject) bool { return o.Patch && defaultMark(o).IsSet() != value.No })
		for _, o := range where(objects, func(o *KubeObject) bool { return !o.Patch }) {
			class := &StorageClass{
				Entity: o.Entity, Target: o.Target, Name: o.Name, Default: defaultMark(o),
				Provisioner: o.Field("provisioner"), BindingMode: o.Field("volumeBindingMode"), Parameters: o.Field("parameters"),
			}
			if slices.ContainsFunc(patches, func(patch *KubeObject) bool { return patch.mayBe(o.Target, o.Name) }) {
				class.Default = value.Fresh("an annotation that two resources set")
			}
			classes = append(classes, class)
		}
		return classes
	})
}

func defaultMark(o *KubeObject) value.Value {
	if beta := o.Annotations.Get(betaDefaultClassAnnotation); beta.Is("true") == value.Yes {
		return beta
	}
	return o.Annotations.Get(defaultClassAnnotation).Or(o.Annotations.Get(betaDefaultClassAnnotation))
}

// mayBe reports whether an object that has no namespace may be the one of that name.
func (o *KubeObject) mayBe(target Target, name value.Value) bool {
	return o.Target.Is(target).And(value.Equal(o.Name, name)) != value.No
}

// Driver returns the add-on or chart that serves the class. It is empty for Auto Mode's provisioner and for any other.
func (c *StorageClass) Driver() string {
	switch provisioner, _ := c.Provisioner.Text(); provisioner {
	case EBSProvisioner, InTreeProvisioner:
		return EBSDriver
	case EFSProvisioner:
		return EFSDriver
	}
	return ""
}

// ForAutoMode reports whether only Auto Mode serves the class.
func (c *StorageClass) ForAutoMode() bool { return c.Provisioner.Is(AutoModeProvisioner) == value.Yes }

// createsAccessPoints reports whether it is an EFS class that provisions volumes, rather than naming static ones.
func (c *StorageClass) createsAccessPoints() bool {
	return c.Driver() == EFSDriver && c.Parameters.Get("provisioningMode").IsEmpty() == value.No
}

// NeedsDriver reports whether its Driver makes the volumes of its claims.
func (c *StorageClass) NeedsDriver() bool { return c.Driver() == EBSDriver || c.createsAccessPoints() }

// Parameter returns a parameter, whose name the EBS driver reads in any letter case.
func (c *StorageClass) Parameter(name string) value.Value {
	for _, entry := range c.Parameters.Entries() {
		if key, _ := entry.Key.Text(); strings.EqualFold(key, name) {
			return entry.Value
		}
	}
	return c.Parameters.Get(name)
}

// WaitsForConsumer reports whether a volume is bound only once a pod uses its claim.
func (c *StorageClass) WaitsForConsumer() bool { return value.Same(c.BindingMode, firstConsumer) }

// DefaultClasses returns the declared classes that are or may be a default, and those that the EBS driver makes.
func (m *Model) DefaultClasses() []*StorageClass {
	type defaults []*StorageClass
	return once(m, func(m *Model) defaults {
		classes := slices.Clone(m.StorageClasses())
		for _, a := range m.Addons() {
			if a.Name.Is(EBSDriver) == value.Yes {
				classes = append(classes, driverClass(a.Entity, a.Target, a.Settings().Get("defaultStorageClass", "enabled")))
			}
		}
		for _, r := range m.Releases() {
			if r.Chart == EBSDriver {
				classes = append(classes, driverClass(r.Entity, r.Target, r.Values().Get("defaultStorageClass", "enabled")))
			}
		}
		return where(classes, func(c *StorageClass) bool { return c.Default.Is("true") != value.No })
	})
}

func driverClass(driver Entity, target Target, enabled value.Value) *StorageClass {
	return &StorageClass{
		Entity: driver, Target: target, Name: value.NewString("ebs-csi-default-sc"), Default: enabled,
		Provisioner: value.NewString(EBSProvisioner), BindingMode: firstConsumer,
	}
}

// IsDefault says whether the class exists and is marked as a default.
func (c *StorageClass) IsDefault() value.Truth { return c.Exists.And(c.Default.Is("true")) }

// ServedAs returns the provisioner under which the class's driver registers.
func (c *StorageClass) ServedAs() value.Value {
	if c.Provisioner.Is(InTreeProvisioner) == value.Yes {
		return value.NewString(EBSProvisioner)
	}
	return c.Provisioner
}

// ServesStorage says whether the root installs what serves a class of a cluster in sight. It leaves out opaque installers.
func (m *Model) ServesStorage(class *StorageClass) value.Truth {
	if class.ForAutoMode() {
		return class.Cluster.AutoMode.Truth()
	}
	registered := slices.ContainsFunc(m.KubeObjects("CSIDriver"), func(o *KubeObject) bool { return o.mayBe(class.Target, class.ServedAs()) })
	return m.Installs(class.Target, class.Driver()).Or(value.TruthOf(registered))
}

// ProvisionsEFS reports whether a class has the EFS driver create access points. It mounts file systems without AWS.
func (m *Model) ProvisionsEFS(target Target) bool {
	return slices.ContainsFunc(m.StorageClasses(), func(c *StorageClass) bool {
		return c.Is(target) != value.No && c.Exists == value.Yes && c.createsAccessPoints()
	})
}
