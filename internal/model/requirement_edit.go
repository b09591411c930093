package model

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

// CapProvider returns the change that makes the root ask for a provider below a version.
func (m *Model) CapProvider(r Requirement, below string) edit.Change {
	root, name := m.Config.Root, r.Type()
	if i := slices.IndexFunc(r.Demands, Demand.OfRoot); i >= 0 {
		return withUpperBound(r.Demands[i].At, below)
	}
	for _, declared := range root.Code.Requirements.Providers {
		if declared.Source == r.Source {
			name = declared.Name
		}
	}
	var settings value.Value
	for _, block := range root.Code.Settings {
		if body := root.Scope().Body(block); settings.Unset() || body.Get("required_providers").Written() {
			settings = body
		}
	}
	entry := fmt.Sprintf("{\nsource = %q\nversion = %q\n}", r.Source, "< "+below)
	if settings.Unset() {
		return edit.AddToModule(root, fmt.Sprintf("terraform {\nrequired_providers {\n%s = %s\n}\n}", name, entry))
	}
	required := settings.Block("required_providers").Get(name)
	if required.Written() {
		return withUpperBound(required.Get("version"), below)
	}
	return edit.Set(required, entry)
}

// withUpperBound returns the change that adds an upper bound to a constraint, which may be left out.
func withUpperBound(constraint value.Value, below string) edit.Change {
	if text, _ := constraint.Text(); text != "" {
		return edit.SetString(constraint, text+", < "+below)
	}
	return edit.SetString(constraint, "< "+below)
}
