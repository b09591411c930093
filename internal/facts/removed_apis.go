package facts

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/versions"
)

// RemovedAPI is a version of some kinds that Kubernetes no longer serves.
type RemovedAPI struct {
	APIVersion string           `yaml:"api_version"`
	Kinds      []string         `yaml:"kinds"`
	GoneIn     versions.Version `yaml:"gone_in"`
	// Successor is the apiVersion to use; empty when there is none.
	Successor string `yaml:"successor"`
	// SameFields is true when an object needs no other change to move to the successor.
	SameFields bool `yaml:"same_fields"`
	// Types are the Kubernetes provider's resource types that use the API.
	Types []string `yaml:"types"`
	// SuccessorType replaces them, from provider version SuccessorTypeSince.
	SuccessorType      string           `yaml:"successor_type"`
	SuccessorTypeSince versions.Version `yaml:"successor_type_since"`
}

var removedAPIs = lazy[[]RemovedAPI]("removed-apis")

// RemovedKind looks up the apiVersion and kind of a manifest.
func RemovedKind(apiVersion, kind string) (RemovedAPI, bool) {
	for _, api := range removedAPIs() {
		if api.APIVersion == apiVersion && slices.Contains(api.Kinds, kind) {
			return api, true
		}
	}
	return RemovedAPI{}, false
}

// RemovedType looks up a resource type, such as "kubernetes_ingress".
func RemovedType(resourceType string) (RemovedAPI, bool) {
	for _, api := range removedAPIs() {
		if slices.Contains(api.Types, resourceType) {
			return api, true
		}
	}
	return RemovedAPI{}, false
}
