package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// FargateFor says whether Fargate runs the pods of a namespace, and with Yes in which profile. A selector with labels
// may take only some.
func (m *Model) FargateFor(target Target, namespace value.Value) (*Compute, value.Truth) {
	answer := value.No
	for _, profile := range m.ComputeOf(target) {
		selects := value.Any(profile.Selectors(), func(s Selector) value.Truth {
			return policy.Matches(s.Namespace, namespace).And(s.Labels.IsEmpty().Or(value.Maybe))
		})
		if answer = answer.Or(selects.And(profile.Is(target)).And(profile.Exists)); answer == value.Yes {
			return profile, answer
		}
	}
	return nil, answer
}

// OnlyFargate reports whether the cluster has Fargate profiles, and no sign of a node on which a DaemonSet could run.
func (m *Model) OnlyFargate(target Target) bool {
	compute := m.ComputeOf(target)
	if target.Cluster == nil || len(compute) == 0 || slices.ContainsFunc(compute, func(c *Compute) bool { return c.Kind != FargateProfile }) {
		return false
	}
	others := target.Cluster.AutoMode.Truth().Or(target.Cluster.TakesHybridNodes()).Or(m.Installs(target, KarpenterChart))
	return others == value.No && len(m.PossibleCompute(target))+len(m.spareNodeRoles()) == 0
}
