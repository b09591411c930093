package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/value"
)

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
