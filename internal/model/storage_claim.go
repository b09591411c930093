package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/value"
)

// Claim is a persistent volume claim, or a template of a stateful set from which claims are made.
type Claim struct {
	Entity
	Target
	Name, Namespace value.Value
	// ClassName is null when the claim takes the default class.
	ClassName               value.Value
	AccessModes, VolumeMode value.Value
	// VolumeName and Selector pick a volume that exists.
	VolumeName, Selector value.Value
	// WaitUntilBound is true when Terraform waits for the claim's volume. It is null for a template or a manifest.
	WaitUntilBound value.Value
}

// Claims returns the claims and the claim templates.
func (m *Model) Claims() []*Claim {
	return collect(m, func(m *Model) []*Claim {
		var claims []*Claim
		for _, o := range m.KubeObjects("PersistentVolumeClaim", "StatefulSet") {
			switch {
			case o.Patch:
			case o.Kind == "StatefulSet":
				for _, template := range o.In("spec").Each("volumeClaimTemplates") {
					claims = append(claims, newClaim(o, template))
				}
			default:
				claim := newClaim(o, o.Fields)
				if o.Typed {
					claim.WaitUntilBound = o.Args.Get("wait_until_bound").Or(on)
				}
				claims = append(claims, claim)
			}
		}
		return claims
	})
}

func newClaim(o *KubeObject, fields Fields) *Claim {
	metadata, spec := fields.In("metadata").Body, fields.In("spec")
	return &Claim{
		Entity: o.Entity, Target: o.Target, Name: metadata.Get("name"), Namespace: o.Namespace,
		ClassName:   spec.Field("storageClassName").Or(metadata.Get("annotations", "volume.beta.kubernetes.io/storage-class")),
		AccessModes: spec.Field("accessModes"), VolumeMode: spec.Field("volumeMode"),
		VolumeName: spec.Field("volumeName"), Selector: spec.In("selector").Body,
	}
}

// ClassOf returns the class of a claim, or nil if that is out of sight or uncertain.
func (m *Model) ClassOf(claim *Claim) *StorageClass {
	type question struct {
		target Target
		name   value.Identity
	}
	known := once(m, func(*Model) map[question]*StorageClass { return map[question]*StorageClass{} })
	asked := question{claim.Target, claim.ClassName.Identity()}
	if _, done := known[asked]; !done && claim.ClassName.Unset() {
		known[asked] = m.defaultClass(claim.Target)
	} else if !done {
		known[asked] = m.classNamed(claim.Target, claim.ClassName)
	}
	return known[asked]
}

func (m *Model) defaultClass(target Target) *StorageClass {
	defaults := where(m.DefaultClasses(), func(c *StorageClass) bool { return c.Is(target) != value.No })
	switch {
	case len(defaults) == 1 && defaults[0].Target == target && defaults[0].IsDefault() == value.Yes:
		return defaults[0]
	case len(defaults) == 0 && m.BuiltInIsDefault(target) && !m.Opaque(target):
		return builtInClass(target)
	}
	return nil
}

func (m *Model) classNamed(target Target, name value.Value) *StorageClass {
	named := where(m.StorageClasses(), func(c *StorageClass) bool { return c.Is(target).And(value.Equal(c.Name, name)) != value.No })
	if len(named) == 0 && name.Is(builtInClassName) == value.Yes && m.hasBuiltInClass(target) {
		return builtInClass(target)
	}
	for _, class := range named {
		if class.Target == target && class.Exists == value.Yes && value.Equal(class.Name, name) == value.Yes {
			return class
		}
	}
	return nil
}

// SharesModesAcrossClasses reports whether the code of a claim's access modes serves a claim on another class too.
func (m *Model) SharesModesAcrossClasses(claim *Claim) bool {
	modes := func(c *Claim) value.Value { return c.AccessModes }
	return !suitsAll(m.Claims(), claim.AccessModes, modes, func(other *Claim) bool { return value.Same(other.ClassName, claim.ClassName) })
}

// MayPickVolume reports whether a claim may bind to a volume that exists, so that its class provisions nothing.
func (m *Model) MayPickVolume(claim *Claim, class *StorageClass) bool {
	offered := func(volume *KubeObject) bool {
		return value.Equal(volume.In("spec").Field("storageClassName"), class.Name) != value.No
	}
	return m.MayBeReserved(claim) || !claim.Selector.Unset() || slices.ContainsFunc(m.volumes(), offered)
}

// MayBeReserved reports whether a claim may name its volume or be named by one, and so bind with no pod.
func (m *Model) MayBeReserved(claim *Claim) bool {
	return claim.VolumeName.IsEmpty() != value.Yes || slices.ContainsFunc(m.volumes(), func(volume *KubeObject) bool {
		return value.Equal(volume.In("spec", "claimRef").Body.Get("name"), claim.Name) != value.No
	})
}

func (m *Model) volumes() []*KubeObject {
	type volumes []*KubeObject
	return once(m, func(m *Model) volumes { return m.KubeObjects("PersistentVolume") })
}
