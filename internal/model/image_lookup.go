package model

import (
	"regexp"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// resolvePrefix starts an image id that EC2 looks up in the Parameter Store.
const resolvePrefix = "resolve:ssm:"

// How AWS publishes Amazon Linux 2 for EKS. The group is the Kubernetes version.
var (
	al2Parameter = lazy.Regexp(`^/aws/service/eks/optimized-ami/([^/]+)/amazon-linux-2(?:-gpu|-arm64)?/`)
	al2Name      = lazy.Regexp(`^amazon-eks-(?:gpu-|arm64-)?node-([\d.*]+)-v?[\d*]`)
)

// imageLookup returns the parameter path or the name filter by which an image is looked up, or null.
func imageLookup(image value.Value) value.Value {
	if image.HasPrefix(resolvePrefix) == value.Yes {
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

// imageSystem returns the system of an image, going by how it is looked up.
func imageSystem(image value.Value) System {
	switch lookup := imageLookup(image).Outline("*"); {
	case strings.Contains(lookup, "amazon-linux-2023") || strings.Contains(lookup, "al2023"):
		return AL2023
	case strings.Contains(lookup, "bottlerocket"):
		return Bottlerocket
	case al2Parameter().MatchString(strings.TrimPrefix(lookup, resolvePrefix)) || al2Name().MatchString(lookup):
		return AL2
	}
	return ""
}

// MayBeAL2023 reports whether an image is looked up as AL2023, or not by name at all.
func MayBeAL2023(image value.Value) bool {
	return imageLookup(image).Unset() || imageSystem(image) == AL2023
}

// StockImage reports whether an image is one that AWS publishes for EKS, which joins no cluster unless it is told to.
func StockImage(image value.Value) bool {
	lookup := strings.TrimPrefix(imageLookup(image).Prefix(), resolvePrefix)
	return strings.HasPrefix(lookup, "/aws/service/eks/optimized-ami/") || strings.HasPrefix(lookup, "/aws/service/bottlerocket/")
}

// amiTypeOf returns the AMI type that goes with an image whose system is known.
func amiTypeOf(image value.Value) string {
	lookup, system, architecture := knownText(imageLookup(image)), imageSystem(image), "_x86_64"
	if strings.Contains(lookup, "arm64") || strings.Contains(lookup, "aarch64") {
		architecture = "_ARM_64"
	}
	if system != AL2023 {
		return string(system) + architecture
	}
	variant := "STANDARD"
	for _, accelerator := range []string{"nvidia", "neuron"} {
		if strings.Contains(lookup, accelerator) {
			variant = strings.ToUpper(accelerator)
		}
	}
	return string(system) + architecture + "_" + variant
}

// AL2Lookup is a data source that asks for the Amazon Linux 2 image that AWS publishes for one Kubernetes version.
type AL2Lookup struct {
	Lookup
	Version value.Value
	// Error is what the provider says when there is none.
	Error string
}

// AL2Lookups returns them.
func (m *Model) AL2Lookups() []AL2Lookup {
	var lookups []AL2Lookup
	add := func(o *eval.Object, key value.Value, pattern *regexp.Regexp, failure string) {
		if match := pattern.FindStringSubmatch(key.Prefix()); match != nil {
			lookups = append(lookups, AL2Lookup{Lookup{Block(o), key}, value.NewString(match[1]), failure})
		}
	}
	for _, o := range m.Config.Objects("data.aws_ssm_parameter") {
		add(o, o.Args.Get("name"), al2Parameter(), noParameter)
	}
	for _, o := range m.Config.Objects("data.aws_ami") {
		// An image that someone builds from AWS's recipe gets such a name too.
		names, owners := filterValues(o, "name"), o.Args.Get("owners").Elements()
		if len(names) == 1 && len(owners) == 1 && value.Any([]string{"amazon", "602401143452"}, owners[0].Is) == value.Yes {
			add(o, names[0], al2Name(), noImage)
		}
	}
	return lookups
}

const (
	noParameter = "reading SSM Parameter: couldn't find resource"
	noImage     = "Your query returned no results"
)

// LookupError returns what the provider says when the module finds no image for a self-managed group.
func (c *Compute) LookupError() string {
	if c.Call.Release.Below("20.9") {
		return noImage
	}
	return noParameter
}
