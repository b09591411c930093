package model

import (
	"fmt"
	"slices"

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

// ResolveOnCreate changes how conflicts are resolved as the add-on is created. It sets the argument itself, since the
// value behind it often serves updates too, and keeps what that argument gives other add-ons.
func (m *Model) ResolveOnCreate(a *Addon, mode string) edit.Change {
	site := a.ConflictsOnCreate.Site()
	differs := func(other *Addon) bool {
		return samePlace(other.ConflictsOnCreate.Site(), site) && !value.Same(other.ConflictsOnCreate, a.ConflictsOnCreate)
	}
	if !slices.ContainsFunc(m.Addons(), differs) {
		return edit.Set(a.ConflictsOnCreate, edit.Quote(mode))
	}
	old, _ := a.ConflictsOnCreate.Text()
	return edit.Wrap(site, "", fmt.Sprintf(" == %q ? %q : %s", old, mode, site.Source()))
}
