package model

import (
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Rename gives the add-on another name, where that is written: as a string, or as the key of an entry.
func (a *Addon) Rename(name string) edit.Change {
	if a.InModule() && !value.Same(a.Args.Get("name"), a.Name) {
		return edit.First(edit.RenameKey(a.Args, name), edit.SetString(a.Name, name))
	}
	return edit.SetString(a.Name, name)
}

// InVariable reports whether a value is written in a var file or in a variable's default.
func (m *Model) InVariable(v value.Value) bool {
	site := v.Site()
	if site == nil || site.Home == nil || site.Home.Standalone {
		return true
	}
	for _, module := range m.Config.Modules() {
		for _, variable := range module.Code.Variables {
			if variable.Range().Overlaps(site.Range) {
				return true
			}
		}
	}
	return false
}

// AwaitCompute makes the add-on wait for some compute.
func (m *Model) AwaitCompute(a *Addon, compute *Compute) edit.Change {
	if a.Object != compute.Object {
		return m.Await(a, compute)
	}
	if m.sharesCode(a) {
		return edit.Change{}
	}
	return edit.Remove(a.BeforeCompute)
}
