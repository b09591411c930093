package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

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

// MapNodes returns the change that maps the role of a group or profile.
func (m *Model) MapNodes(a *AWSAuth, c *Compute) edit.Change {
	principal := m.PrincipalOf(c.RoleARN)
	if principal.Role != nil && principal.Role.Object != a.Object && m.WaitsFor(principal.Role, a) {
		return edit.Change{} // The reference would close a cycle.
	}
	kind, code := c.NodeMapping(), mappedRoleCode(principal, a.Object.Module)
	if a.Call != nil && a.Call.Takes(kind.input) {
		return edit.AppendOrConcat(a.Call.Args.Get(kind.input), code, a.Object.Module)
	}
	return a.Roles.Add(code, kind.Username, kind.Groups)
}
