package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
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

// CreateFirst returns the change that makes a module create the ConfigMap before it fills it.
func (r *AuthResource) CreateFirst() edit.Change {
	if r.Auth.Call == nil {
		return edit.Change{}
	}
	return edit.Set(r.Auth.Call.Args.Get(createFlag), "true")
}

// PatchInstead returns the change that fills the ConfigMap which EKS makes for a group, rather than creating one.
func (m *Model) PatchInstead(r *AuthResource, group *Compute) edit.Change {
	if call := r.Auth.Call; call != nil {
		if call.flag(manageFlag).Truth() == value.Yes {
			return edit.Remove(call.Args.Get(createFlag))
		}
		return edit.First(edit.RenameKey(call.Args.Get(createFlag), manageFlag), edit.All(edit.Remove(call.Args.Get(createFlag)), edit.Set(call.Args.Get(manageFlag), "true")))
	}
	if !m.ProviderVersion("kubernetes").Versions().Reaches("2.10") || !fitsPatch(r.Object) {
		return edit.Change{}
	}
	changes := []edit.Change{retype(r.Object, patchType), edit.Set(r.Args.Get("force"), "true")}
	for _, name := range []string{"labels", "annotations"} {
		if unsupported := r.Args.Block("metadata").Get(name); unsupported.Written() {
			changes = append(changes, edit.Remove(unsupported))
		}
	}
	if !m.WaitsFor(r, group) && !m.WaitsFor(group, r) && group.Object.Module == r.Object.Module {
		changes = append(changes, edit.DependOn(r.Object, group.Object.Name()))
	}
	return edit.All(changes...)
}

// fitsPatch reports whether a ConfigMap resource can do without what the patching type lacks.
func fitsPatch(o *eval.Object) bool {
	return !o.Args.Get("binary_data").Written() && !o.Args.Get("immutable").Written() &&
		!o.Ignores("metadata.0.labels") && !o.Ignores("metadata.0.annotations")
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

// DropsRole reports whether a principal of the base is the one role that module v17 made for all its nodes, and the
// cluster's release no longer makes it.
func (c *Cluster) DropsRole(p Principal) bool {
	const switchOfRole = "manage_worker_iam_resources"
	return p.Role != nil && p.Role.Call != nil && p.Role.Call.Takes(switchOfRole) && c.Call != nil && !c.Call.Takes(switchOfRole)
}

// Forget returns the change that drops resources of the base from the state and leaves the ConfigMap alone. Terraform
// refuses that for a resource that is still declared, even with a count of 0.
func (m *Model) Forget(cluster *Cluster, dropped []*AuthResource) edit.Change {
	var blocks []string
	for _, r := range dropped {
		address := eval.WithoutKeys(m.Config.Moved(r.Address))
		if m.declaresAuth(address) || !m.TerraformVersion().Allowed().Reaches("1.7") {
			return edit.Change{}
		}
		blocks = append(blocks, "removed {\nfrom = "+address+"\n\nlifecycle {\ndestroy = false\n}\n}")
	}
	code := strings.Join(blocks, "\n\n")
	if cluster.Object.Module == m.Config.Root {
		return edit.AddAfter(cluster.Object.Args, code)
	}
	return edit.AddToModule(m.Config.Root, code)
}

// KeepManaging returns the change that switches a module's resource of the base back on, provided that it would write
// the same lists.
func (m *Model) KeepManaging(cluster *Cluster, before *AuthResource) edit.Change {
	if cluster.Call == nil || before.Auth.Call == nil || !before.Patch {
		return edit.Change{}
	}
	was, now := before.Auth, awsAuthModule(cluster.Call, cluster.Target())
	same := func(a, b value.Value) bool { return a.String() == b.String() }
	if !slices.EqualFunc(was.RoleARNs(), now.RoleARNs(), same) || !slices.EqualFunc(was.UserARNs(), now.UserARNs(), same) {
		return edit.Change{}
	}
	return edit.SetBool(cluster.Call.flag(manageFlag), true)
}

func (m *Model) declaresAuth(address string) bool {
	inside := func(parent string) (string, bool) {
		return strings.CutPrefix("."+address, strings.TrimSuffix("."+eval.WithoutKeys(parent), ".")+".")
	}
	for _, call := range m.allCalls() {
		if _, ok := inside(call.Address()); ok {
			return call.Takes(manageFlag) || call.Takes("manage_aws_auth")
		}
	}
	return slices.ContainsFunc(m.Config.Modules(), func(module *eval.Module) bool {
		rest, ok := inside(module.Address())
		steps := strings.SplitN(rest, ".", 3)
		// A call that is switched off still declares what its module does.
		block := module.Block(strings.Join(steps[:min(2, len(steps))], "."))
		return ok && block != nil && (block.Type == "resource" || len(module.Instances(block)) == 0)
	})
}
