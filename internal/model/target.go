package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Target is the cluster that something is deployed to, in sight or not. Equal targets are the same cluster.
type Target struct {
	// Cluster is nil when the cluster is out of sight.
	Cluster *Cluster
	// EKS is true when the cluster is known to be one of EKS, because the root creates it or looks it up.
	EKS bool
	// elsewhere tells the clusters out of sight apart.
	elsewhere value.Identity
}

// Target returns the cluster as a target.
func (c *Cluster) Target() Target { return Target{Cluster: c, EKS: true} }

// Is says whether two targets are the same cluster. One that is out of sight may be any.
func (t Target) Is(other Target) value.Truth {
	if t == other || t.Cluster != nil && other.Cluster != nil {
		return value.TruthOf(t == other)
	}
	return value.Maybe
}

// targetNamed returns the target of something whose cluster_name is name.
func (m *Model) targetNamed(name value.Value) Target {
	if cluster := m.ClusterOf(name); cluster != nil {
		return cluster.Target()
	}
	return Target{EKS: true, elsewhere: name.Identity()}
}

// Connection returns the arguments that say how a kubernetes, helm or kubectl provider reaches its cluster.
func Connection(provider eval.Provider) value.Value {
	switch {
	case provider.Config == nil:
		return value.Value{}
	case provider.Type == "helm":
		return provider.Config.Args.Block("kubernetes")
	}
	return provider.Config.Args
}

// TargetOf returns the cluster that a kubernetes, helm or kubectl provider points at. With no host, that is the root's
// only cluster.
func (m *Model) TargetOf(provider eval.Provider) Target {
	known := once(m, func(*Model) map[eval.Provider]Target { return map[eval.Provider]Target{} })
	if _, done := known[provider]; !done {
		known[provider] = m.findTarget(provider)
	}
	return known[provider]
}

func (m *Model) findTarget(provider eval.Provider) Target {
	connection := Connection(provider)
	host := connection.Get("host")
	if host.Unset() {
		if target, ok := m.targetOfContext(connection.Get("config_context")); ok {
			return target
		}
		if target, ok := m.onlyTarget(); ok && (target.Cluster != nil || provider.Config == nil) {
			return target
		}
		return Target{elsewhere: value.NewList(connection.Get("config_path"), connection.Get("config_context")).Identity()}
	}
	return m.TargetIn(host)
}

// targetOfContext reads the name that aws eks update-kubeconfig gives a context, which is the cluster's ARN.
func (m *Model) targetOfContext(context value.Value) (Target, bool) {
	if _, name, isARN := strings.Cut(context.Suffix(), ":cluster/"); isARN {
		return m.targetNamed(value.NewString(name)), true
	}
	target := m.TargetIn(context)
	return target, target.EKS
}

// onlyTarget returns the one cluster that the root creates or, where it creates none, looks up or gives add-ons.
func (m *Model) onlyTarget() (Target, bool) {
	if clusters := m.Clusters(); len(clusters) > 0 {
		return clusters[0].Target(), len(clusters) == 1
	}
	var targets []Target
	for _, o := range m.Config.Objects("data.aws_eks_cluster") {
		targets = append(targets, m.targetNamed(o.Args.Get("name")))
	}
	for _, addon := range m.Addons() {
		targets = append(targets, addon.Target)
	}
	if targets = slices.Compact(targets); len(targets) != 1 {
		return Target{}, false
	}
	return targets[0], true
}

// TargetIn returns the cluster from whose attributes v, such as an endpoint or an issuer, was computed.
func (m *Model) TargetIn(v value.Value) Target {
	if cluster := m.ClusterIn(v); cluster != nil {
		return cluster.Target()
	}
	mentions := v.Mentions()
	lookup := slices.IndexFunc(mentions, func(ref value.Ref) bool { return objectOf(ref).Type == "data.aws_eks_cluster" })
	if lookup >= 0 {
		return m.targetNamed(objectOf(mentions[lookup]).Attr("name"))
	}
	return Target{elsewhere: v.Identity()}
}

func objectOf(ref value.Ref) *eval.Object {
	o, _ := ref.Target.(*eval.Object)
	return o
}
