package model

import (
	"github.com/ekscheck/ekscheck/internal/value"
)

// Store is a Secret or a ConfigMap whose data the provider encodes, sends and compares, as it does for a typed
// resource and not for a manifest.
type Store struct {
	*KubeObject
	model *Model
}

// Stores returns the Secrets and ConfigMaps that typed resources create.
func (m *Model) Stores() []Store {
	var stores []Store
	for _, o := range m.KubeObjects("Secret", "ConfigMap") {
		if o.Typed && !o.Patch {
			stores = append(stores, Store{o, m})
		}
	}
	return stores
}

// Data returns the data that is kept in the state and compared on each plan.
func (s Store) Data() value.Value { return s.Args.Get("data") }

// Entries returns the data, be it kept or only sent.
func (s Store) Entries() []value.Entry { return s.Data().Or(s.Args.Get("data_wo")).Entries() }

// Ignores reports whether Terraform leaves one key of the data alone once it is written.
func (s Store) Ignores(key value.Value) bool { return s.Object.Ignores("data." + key.Outline("")) }

// FileEncoder is the function that reads a file, which need not be text, as base64.
const FileEncoder = "filebase64"

// Base64Encoder returns the function whose base64 v is, or "".
func Base64Encoder(v value.Value) string {
	if function := v.Origin().Function(); function == "base64encode" || function == FileEncoder {
		return function
	}
	return ""
}
