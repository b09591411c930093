package model

import (
	"github.com/ekscheck/ekscheck/internal/value"
)

// System is the operating system of a node. It is empty when unknown.
type System string

// The systems, named as AMI types begin.
const (
	AL2          System = "AL2"
	AL2023       System = "AL2023"
	Bottlerocket System = "BOTTLEROCKET"
	Windows      System = "WINDOWS"
)

// AmazonLinux reports whether s is one of the two.
func (s System) AmazonLinux() bool { return s == AL2 || s == AL2023 }

// SystemOf returns the system of an AMI type.
func SystemOf(amiType value.Value) System {
	for _, system := range []System{AL2, AL2023, Bottlerocket, Windows} {
		if amiType.HasPrefix(string(system)+"_") == value.Yes {
			return system
		}
	}
	return ""
}

// AMIType returns the group's AMI type. It is null when EKS chooses.
func (c *Compute) AMIType() value.Value { return c.named("ami_type") }

// System returns what the nodes run. When that is only what EKS would choose today, ifNew is true: an existing group
// keeps what it started with.
func (c *Compute) System() (system System, ifNew bool) {
	switch template := c.Template(); {
	case template.HasImage() == value.Yes:
		return imageSystem(template.Image()), false
	case !c.AMIType().Unset():
		return SystemOf(c.AMIType()), false
	case template.HasImage() == value.Maybe || c.Kind != ManagedGroup:
		return "", false
	}
	switch version, known := MinorVersion(c.VersionWhenNew()); {
	case c.Cluster != nil && c.VersionWhenNew().Unset():
		return AL2023, true // A cluster with no version gets a recent one.
	case !known:
		return "", false
	case version.AtLeast("1.30"):
		return AL2023, true
	}
	return AL2, true
}
