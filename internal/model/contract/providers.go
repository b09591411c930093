package contract

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
	"github.com/ekscheck/ekscheck/internal/versions"
)

// Intended returns the call with the major that it was written for where it can be pinned to that, and else as it is.
func (c Call) Intended() Call {
	if older, drifted := c.WrittenFor(); drifted && older.SuitsProviders() != value.No {
		return older
	}
	return c
}

// Refuses reports whether the release that the call is meant to have cannot work with a version of a provider.
func (c Call) Refuses(provider string, version versions.Version) bool {
	intended := c.Intended().Interface
	ceiling, capped := intended.Ceiling(provider)
	return capped && version.AtLeast(ceiling.Below) || !intended.Requires(provider).Reaches(version.String())
}

// SuitsProviders says whether the release works with the providers that the rest of the root asks for. It is Maybe when
// a provider needs an upper bound for that.
func (c Call) SuitsProviders() value.Truth {
	return value.All(c.Interface.Providers(), func(provider string) value.Truth {
		r := c.requirementOn(provider)
		if r.Allowed().Intersect(r.Versions()).Empty() {
			return value.No
		}
		if ceiling, ok := c.Interface.Ceiling(provider); ok {
			return r.Reaches(ceiling.Below).Not()
		}
		return value.Yes
	})
}

// requirementOn returns the root's requirement on a provider, with the demand of this release in place of the installed
// one's. Where it is in conflict as it stands, the other calls that have no upper bound are left out: they need pins
// of their own.
func (c Call) requirementOn(provider string) model.Requirement {
	r := c.model.ProviderVersion(provider)
	conflicts := r.Allowed().Empty()
	r.Demands = slices.DeleteFunc(slices.Clone(r.Demands), func(d model.Demand) bool {
		return d.Call != nil && (d.Call.Block == c.Block || conflicts && !d.Call.Admitted.Bounded())
	})
	r.Demands = append(r.Demands, model.Demand{Range: c.Interface.Requires(provider), Call: c.Installed})
	return r
}
