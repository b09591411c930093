package modules

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

// writtenFor returns a call that has no upper bound as it would be with the newest older major that accepts all of its
// inputs, or nil.
func writtenFor(m *model.Model, call *model.Installed) *model.Installed {
	if call.Admitted.Bounded() || len(refusalsOf(m, call)) == 0 {
		return nil
	}
	major := call.Release.Version.Major()
	for _, release := range slices.Backward(call.Release.Module().Releases()) {
		if release.Version.Major() == major || !call.Admitted.Allows(release.Version) {
			continue
		}
		major = release.Version.Major()
		if older := call.WithRelease(release); older.HasFolder && len(refusalsOf(m, older)) == 0 {
			return older
		}
	}
	return nil
}

// pinOlderMajor returns the fix that holds a call to the major it was written for, or nil.
func pinOlderMajor(m *model.Model, call *model.Installed) *analysis.Fix {
	older := writtenFor(m, call)
	if older == nil {
		return nil
	}
	release := older.Release.Version
	fix := analysis.Safe(fmt.Sprintf("Pin the module to major %d", release.Major()), call.Pin(release))
	for _, name := range older.Interface.Providers() {
		r := withRelease(m.ProviderVersion(name), older, name)
		if r.Allowed().Intersect(r.Versions()).Empty() {
			return nil
		}
		if ceiling, ok := older.Interface.Ceiling(name); ok {
			switch r.Reaches(ceiling.Below) {
			case value.Yes:
				return nil
			case value.Maybe:
				fix.Announces = []string{"module-provider-conflict"} // The provider needs an upper bound next.
			}
		}
	}
	return fix
}

// withRelease returns the requirement on a provider as it would be with another release of one call. Where it is in
// conflict as it stands, the other calls that have no upper bound are left out: they need pins of their own.
func withRelease(r model.Requirement, call *model.Installed, provider string) model.Requirement {
	conflicts := r.Allowed().Empty()
	r.Demands = slices.DeleteFunc(slices.Clone(r.Demands), func(d model.Demand) bool {
		return d.Call != nil && (d.Call.Block == call.Block || conflicts && !d.Call.Admitted.Bounded())
	})
	r.Demands = append(r.Demands, model.Demand{Range: call.Interface.Requires(provider), Call: call})
	return r
}
