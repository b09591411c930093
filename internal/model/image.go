package model

import (
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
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
		return ImageSystem(template.Image()), false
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

// imageLookup returns the parameter path or the name filter by which an image is looked up, or null.
func imageLookup(image value.Value) value.Value {
	if image.HasPrefix("resolve:ssm:") == value.Yes {
		return image
	}
	o := eval.ObjectOf(image, "data.aws_ssm_parameter", "data.aws_ami")
	if o == nil {
		return value.Value{}
	}
	for _, filter := range o.Args.Blocks("filter") {
		if names := filter.Get("values").Elements(); filter.Get("name").Is("name") == value.Yes && len(names) == 1 {
			return names[0]
		}
	}
	return o.Args.Get("name")
}

// ImageSystem returns the system of an image, going by how it is looked up.
func ImageSystem(image value.Value) System {
	switch lookup := imageLookup(image).Outline("*"); {
	case strings.Contains(lookup, "amazon-linux-2023") || strings.Contains(lookup, "al2023"):
		return AL2023
	case strings.Contains(lookup, "bottlerocket"):
		return Bottlerocket
	}
	return ""
}

// MayBeAL2023 reports whether an image is looked up as AL2023, or not by name at all.
func MayBeAL2023(image value.Value) bool {
	return imageLookup(image).Unset() || ImageSystem(image) == AL2023
}

// StockImage reports whether an image is one that AWS publishes for EKS, which joins no cluster unless it is told to.
func StockImage(image value.Value) bool {
	lookup := strings.TrimPrefix(imageLookup(image).Prefix(), "resolve:ssm:")
	return strings.HasPrefix(lookup, "/aws/service/eks/optimized-ami/") || strings.HasPrefix(lookup, "/aws/service/bottlerocket/")
}

// al2023TypeOf returns the AMI type that goes with an AL2023 image.
func al2023TypeOf(image value.Value) string {
	lookup, architecture, variant := knownText(imageLookup(image)), "x86_64", "STANDARD"
	if strings.Contains(lookup, "arm64") {
		architecture = "ARM_64"
	}
	for _, accelerator := range []string{"nvidia", "neuron"} {
		if strings.Contains(lookup, accelerator) {
			variant = strings.ToUpper(accelerator)
		}
	}
	return "AL2023_" + architecture + "_" + variant
}

// Parameter is a lookup in the Parameter Store.
type Parameter struct {
	*Entity
	Path value.Value
}

// Parameters returns the parameters that the root looks up.
func (m *Model) Parameters() []Parameter {
	var parameters []Parameter
	for _, o := range m.Config.Objects("data.aws_ssm_parameter") {
		parameters = append(parameters, Parameter{Block(o), o.Args.Get("name")})
	}
	return parameters
}
