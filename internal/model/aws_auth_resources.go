package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// AuthResource is a resource behind an AWSAuth. A registry module may have two: one that creates the ConfigMap and one
// that fills it.
type AuthResource struct {
	Entity
	Auth *AWSAuth
	// Patch is true when it needs the ConfigMap to exist.
	Patch bool
}

const patchType = "kubernetes_config_map_v1_data"

// AuthResources returns the resources that write aws-auth.
func (m *Model) AuthResources() []*AuthResource {
	return collect(m, func(m *Model) []*AuthResource {
		var all []*AuthResource
		for _, a := range m.AWSAuths() {
			if a.Call == nil {
				all = append(all, &AuthResource{a.Entity, a, a.Object.Type == patchType})
			} else {
				all = append(all, &AuthResource{a.Call.createdAuth(), a, false}, &AuthResource{a.Call.patchedAuth(), a, true})
			}
		}
		return existing(all)
	})
}

// NeedsVacancy reports whether creating the resource fails when the ConfigMap exists. Module v17 makes its node groups
// wait for it.
func (r *AuthResource) NeedsVacancy() bool {
	if r.Auth.Call != nil {
		return !r.Patch && r.Auth.Call.Takes(createFlag)
	}
	return !r.Patch && strings.HasPrefix(r.Object.Type, "kubernetes_config_map")
}

// Switch returns the flag that turns a module's resource on, and null for a block of its own.
func (r *AuthResource) Switch() value.Value {
	switch {
	case r.Auth.Call == nil:
		return value.Value{}
	case r.Patch:
		return r.Auth.Call.flag(manageFlag)
	}
	return r.Auth.Call.flag(createFlag)
}

// Destroys reports whether applying the model destroys a resource of the base.
func (m *Model) Destroys(before *AuthResource) bool {
	address := m.Config.Moved(before.Address)
	there := func(e *Entity) bool { return eval.WithoutKeys(e.Address) == eval.WithoutKeys(address) }
	return !m.Config.Incomplete() && !m.Config.Forgets(address) &&
		!slices.ContainsFunc(m.AuthResources(), func(r *AuthResource) bool { return there(&r.Entity) }) &&
		!slices.ContainsFunc(m.KubeObjects(), func(o *KubeObject) bool { return there(&o.Entity) }) &&
		!slices.ContainsFunc(m.OpaqueCalls(), func(o *eval.Object) bool { return strings.HasPrefix(address, o.Address()+".") })
}
