package facts

import (
	"path"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/versions"
)

// Service is an AWS service, as the provider's endpoints block knows it.
type Service struct {
	// Keys are its names there, the usual one first.
	Keys  []string `yaml:"keys"`
	Types []string `yaml:"types"`
}

// MotoFacts says where the moto emulator differs from AWS.
type MotoFacts struct {
	// GarblesEncryption holds the releases whose answer for a cluster without encryption cannot be decoded.
	GarblesEncryption versions.Range `yaml:"garbles_encryption"`
	// LacksTypes are the EKS resources and data sources that the releases in LacksTypesIn have no API for.
	LacksTypes   []string       `yaml:"lacks_types"`
	LacksTypesIn versions.Range `yaml:"lacks_types_in"`
	// EKSImages are the only images that it has among those whose names start with one of LacksImageNames.
	EKSImages       []string `yaml:"eks_images"`
	LacksImageNames []string `yaml:"lacks_image_names"`
	LacksImageOwner string   `yaml:"lacks_image_owner"`
	// LacksParameters are the prefixes of public SSM parameters that it does not have.
	LacksParameters []string `yaml:"lacks_parameters"`
}

type emulatorFacts struct {
	Services []Service `yaml:"services"`
	Offline  []string  `yaml:"offline"`
	Moto     MotoFacts `yaml:"moto"`
}

var emulators = lazy[emulatorFacts]("emulators")

// Moto gives the facts about moto.
func Moto() MotoFacts { return emulators().Moto }

// ServiceOf gives the usual key of the service that a resource or data source type calls, if that is recorded.
func ServiceOf(resourceType string) (string, bool) {
	matches := func(pattern string) bool {
		matched, _ := path.Match(pattern, strings.TrimPrefix(resourceType, "data."))
		return matched
	}
	for _, service := range emulators().Services {
		if slices.ContainsFunc(service.Types, matches) {
			return service.Keys[0], !slices.ContainsFunc(emulators().Offline, matches)
		}
	}
	return "", false
}

// ServiceKeys gives every key under which an endpoints block can name a service.
func ServiceKeys(service string) []string {
	for _, s := range emulators().Services {
		if s.Keys[0] == service {
			return s.Keys
		}
	}
	return []string{service}
}
