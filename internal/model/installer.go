package model

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Installer is something that may put on a cluster what cannot be read.
type Installer struct {
	// GitOps is true of Argo CD and Flux, which install only once pods can run.
	GitOps bool
}

var gitOpsCharts = []string{"argo-cd", "argocd", "argocd-apps", "flux", "flux2", "flux2-sync", "flux-operator", "flux-instance"}

// OpaqueCalls returns the calls of modules that no adapter understands.
func (m *Model) OpaqueCalls() []*eval.Object {
	return where(m.Config.Calls(), func(o *eval.Object) bool {
		return m.CallOf(o) == nil || o.Source.Package == facts.CloudPosseCluster || o.Source.Package == facts.CloudPosseNodeGroup
	})
}

// Opaque reports whether the cluster has an installer whose work cannot be read, so that nothing is certainly missing.
func (m *Model) Opaque(target Target) bool { return len(m.Installers(target)) > 0 }

// Installers returns what may install unreadable things on a cluster: code that did not parse, a module out of sight
// that is told of the cluster, a provisioner, a manifest or chart of unknown content, or a GitOps controller.
func (m *Model) Installers(target Target) []Installer {
	known := once(m, func(*Model) map[Target][]Installer { return map[Target][]Installer{} })
	if _, done := known[target]; !done {
		known[target] = m.findInstallers(target)
	}
	return known[target]
}

func (m *Model) findInstallers(target Target) []Installer {
	var installers []Installer
	if m.installsUnreadable(target) {
		installers = append(installers, Installer{})
	}
	if m.usesGitOps(target) {
		installers = append(installers, Installer{GitOps: true})
	}
	return installers
}

// unreadTypes start the resource types that put things on a cluster and that no adapter reads.
var unreadTypes = []string{"awscc_eks_addon", "awscc_eks_pod_identity_", "kustomization_", "k8s_manifest", "helmfile_", "carvel_kapp"}

func (m *Model) installsUnreadable(target Target) bool {
	return m.Config.Incomplete() || len(m.Provisioners()) > 0 || m.declaresType(unreadTypes...) ||
		slices.ContainsFunc(m.OpaqueCalls(), func(o *eval.Object) bool { return m.mayInstall(o, target) }) ||
		slices.ContainsFunc(m.KubeObjects(""), func(o *KubeObject) bool { return o.Target.Is(target) != value.No }) ||
		slices.ContainsFunc(m.Releases(), func(r *Release) bool { return r.Is(target) != value.No && (r.Local || r.Chart == "") })
}

func (m *Model) usesGitOps(target Target) bool {
	return m.declaresType("flux_", "argocd_") || len(m.capabilities(target)) > 0 ||
		slices.ContainsFunc(m.Releases(), func(r *Release) bool { return r.Is(target) != value.No && slices.Contains(gitOpsCharts, r.Chart) }) ||
		len(m.KubeObjects("Application", "ApplicationSet", "HelmRelease", "Kustomization")) > 0
}

// declaresType reports whether the root has a resource whose type starts with one of the prefixes.
func (m *Model) declaresType(prefixes ...string) bool {
	return slices.ContainsFunc(m.Config.Types(), func(resourceType string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(resourceType, prefix) })
	})
}

// mayInstall reports whether a module out of sight can reach the cluster.
func (m *Model) mayInstall(call *eval.Object, target Target) bool {
	// These modules wrap one AWS service each.
	if strings.HasPrefix(call.Source.Package, "terraform-aws-modules/") && call.Source.Package != facts.EKS {
		return false
	}
	if target.Cluster == nil || m.WaitsFor(Block(call), target.Cluster) {
		return true
	}
	return slices.ContainsFunc(call.Args.Elements(), func(v value.Value) bool {
		return slices.ContainsFunc(v.Elements(), func(inner value.Value) bool { return value.Same(inner, target.Cluster.Name) })
	})
}

// Provisioners returns the bodies of the provisioner blocks that run on creation.
func (m *Model) Provisioners() []Provisioner {
	return once(m, func(m *Model) []Provisioner {
		var found []Provisioner
		for _, module := range m.Config.Modules() {
			for _, block := range module.Code.Resources {
				if !slices.ContainsFunc(block.Body.Blocks, func(b *hclsyntax.Block) bool { return b.Type == "provisioner" }) {
					continue
				}
				for _, o := range module.Instances(block) {
					found = append(found, provisionersOf(o)...)
				}
			}
		}
		return found
	})
}

// Provisioner is a command that Terraform runs as it creates a resource.
type Provisioner struct {
	*Entity
	Command value.Value
}

func provisionersOf(o *eval.Object) []Provisioner {
	var found []Provisioner
	for _, body := range o.Args.Blocks("provisioner") {
		if body.Get("when").Site().Source() != "destroy" {
			found = append(found, Provisioner{Block(o), body.Get("command").Or(value.Fresh("a remote command"))})
		}
	}
	return found
}

// Installed returns the add-ons and releases on a cluster that certainly have one of the names, as an add-on's name
// or a chart's.
func (m *Model) Installed(target Target, names ...string) []Subject {
	var found []Subject
	for _, addon := range m.Addons() {
		if name, known := addon.Name.Text(); known && addon.Target == target && slices.Contains(names, name) {
			found = append(found, addon)
		}
	}
	for _, release := range m.Releases() {
		if release.Target == target && slices.Contains(names, release.Chart) {
			found = append(found, release)
		}
	}
	return found
}

// Installs says whether the root puts an add-on or a chart of one of the names on a cluster. It leaves out opaque
// installers, which each rule weighs for itself.
func (m *Model) Installs(target Target, names ...string) value.Truth {
	asAddon := value.Any(m.Addons(), func(a *Addon) value.Truth { return a.Is(target).And(a.Exists).And(value.Any(names, a.Name.Is)) })
	asChart := value.Any(m.Releases(), func(r *Release) value.Truth {
		return r.Is(target).And(r.Exists).And(value.TruthOf(slices.Contains(names, r.Chart)))
	})
	return asAddon.Or(asChart)
}
