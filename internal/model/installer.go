package model

import (
	"slices"
	"strings"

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
// that is told of the cluster, a provisioner, a manifest or chart of unknown content, or a GitOps controller. On an
// Outpost it is EKS itself, which does not document all that a local cluster comes with.
func (m *Model) Installers(target Target) []Installer {
	known := once(m, func(*Model) map[Target][]Installer { return map[Target][]Installer{} })
	if _, done := known[target]; !done {
		known[target] = m.findInstallers(target)
	}
	return known[target]
}

func (m *Model) findInstallers(target Target) []Installer {
	var installers []Installer
	if target.mayBeLocal() || m.installsUnreadable(target) {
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
