package model

import "github.com/ekscheck/ekscheck/internal/value"

// IsRootDefault reports whether v is written as the default of a variable of the root, so that whoever runs Terraform
// can override it out of sight.
func (m *Model) IsRootDefault(v value.Value) bool {
	origin := v.Origin()
	for _, variable := range m.Config.Root.Code.Variables {
		if origin != nil && variable.Range().Overlaps(origin.Range) {
			return true
		}
	}
	return false
}

// IsRun reports whether Terraform is run in the root's folder, which may otherwise be a module for others to call.
func (m *Model) IsRun() bool {
	return len(m.Config.Providers()) > 0 || m.Config.Root.Code.HasBackend() || m.Config.Inputs.Unit != ""
}
