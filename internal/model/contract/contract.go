// Package contract compares a call of a registry module with the interface of the release that Terraform installs:
// its folders, its inputs, the keys of their entries and its outputs.
package contract

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
	"github.com/ekscheck/ekscheck/internal/versions"
)

// Call is an installed module, in its root.
type Call struct {
	*model.Installed
	model *model.Model
}

// Of returns one of the model's installed modules as a Call.
func Of(m *model.Model, installed *model.Installed) Call { return Call{installed, m} }

// Calls returns the calls of the modules whose facts are bundled.
func Calls(m *model.Model) []Call {
	calls := make([]Call, len(m.InstalledModules()))
	for i, installed := range m.InstalledModules() {
		calls[i] = Of(m, installed)
	}
	return calls
}

// Blocks returns one call for each module block whose folder is there, for a question about the code around it.
func Blocks(m *model.Model) []Call {
	seen := map[*hclsyntax.Block]bool{}
	return slices.DeleteFunc(Calls(m), func(c Call) bool {
		repeated := seen[c.Block]
		seen[c.Block] = true
		return repeated || !c.HasFolder
	})
}

// History is what other releases knew of a name that the call's release lacks.
type History struct {
	// Removed is true when an earlier release had it.
	Removed bool
	// Arrives is the later release that brings it, or nil.
	Arrives *versions.Version
}

// Known reports whether any bundled release has the name.
func (h History) Known() bool { return h.Removed || h.Arrives != nil }

func (c Call) history(span facts.Span, seen bool) History {
	if seen && c.Release.Version.Compare(span.First) < 0 {
		return History{Arrives: &span.First}
	}
	return History{Removed: seen}
}

// historyIn asks ever about a name in the call's folder, and then under that folder's earlier name.
func (c Call) historyIn(ever func(folder, name string) (facts.Span, bool), name string) History {
	h := c.history(ever(c.Source.Subdir, name))
	if earlier, renamed := c.Interface.EarlierFolder(); renamed && !h.Known() {
		_, h.Removed = ever(earlier, name)
	}
	return h
}

// WrittenFor returns a call that has no upper bound and is refused, as it would be with the newest older major that
// accepts all of its inputs.
func (c Call) WrittenFor() (Call, bool) {
	if c.Admitted.Bounded() || !c.isRefused() {
		return Call{}, false
	}
	major := c.Release.Version.Major()
	for _, release := range slices.Backward(c.Release.Module().Releases()) {
		if release.Version.Major() == major || !c.Admitted.Allows(release.Version) {
			continue
		}
		major = release.Version.Major()
		if older := Of(c.model, c.WithRelease(release)); older.HasFolder && !older.isRefused() {
			return older, true
		}
	}
	return Call{}, false
}

func (c Call) isRefused() bool { return len(c.UnknownInputs()) > 0 || len(c.MisplacedLists()) > 0 }

// holds reports whether a value is written inside the call, where nothing else can read it.
func (c Call) holds(v value.Value) bool {
	return v.Site() != nil && v.Site().Range.Overlaps(c.Block.Range())
}

func (c Call) isEKS() bool { return c.Source.Package == facts.EKS && c.Source.Subdir == "" }

// namesIn returns the keys of a map that are known.
func namesIn(object value.Value) []string {
	var names []string
	for _, key := range object.Keys() {
		if name, known := key.Text(); known {
			names = append(names, name)
		}
	}
	return names
}
