package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Group returns the API group of a manifest. It is empty for the core group, a typed resource and an unknown.
func (o *KubeObject) Group() string {
	group, _, found := strings.Cut(o.APIVersion.Prefix(), "/")
	if !found {
		return ""
	}
	return group
}

// PlannedAgainstAPI reports whether planning the object asks the cluster for its schema.
func (o *KubeObject) PlannedAgainstAPI() bool { return o.Object.Type == "kubernetes_manifest" }

// RemovedAPI returns the API that the object is written for, if Kubernetes has dropped it.
func (o *KubeObject) RemovedAPI() (facts.RemovedAPI, bool) {
	if o.Typed {
		return facts.RemovedType(o.Object.Type)
	}
	version, _ := o.APIVersion.Text()
	return facts.RemovedKind(version, o.Kind)
}

// DefinersOf returns what brings the custom resource of a manifest to its cluster: definitions and known charts.
func (m *Model) DefinersOf(o *KubeObject) []Subject {
	charts := slices.Concat(facts.ChartsOfGroup()[o.Group()], facts.ChartsOfGroup()[o.Kind+"."+o.Group()])
	definers := where(m.Installed(o.Target, charts...), func(chart Subject) bool {
		return chart.Declared().Args.Get("skip_crds").Truth() == value.No
	})
	for _, definition := range m.KubeObjects("CustomResourceDefinition") {
		spec := definition.In("spec")
		kind := spec.In("names").Field("kind")
		if definition.Target == o.Target && spec.Field("group").Is(o.Group()) == value.Yes && (kind.Unset() || kind.Is(o.Kind) == value.Yes) {
			definers = append(definers, definition)
		}
	}
	return definers
}
