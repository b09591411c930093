package facts

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/versions"
)

// Ceiling is an upper bound on a provider that a module needs and does not declare.
type Ceiling struct {
	// Below is the first provider version that fails, such as "6.0".
	Below string `yaml:"below"`
	// Error is what Terraform then prints.
	Error string `yaml:"error"`
}

type ceilingEntry struct {
	Ceiling  `yaml:",inline"`
	Module   string         `yaml:"module"`
	Folders  []string       `yaml:"folders"`
	Releases versions.Range `yaml:"releases"`
	Provider string         `yaml:"provider"`
}

var ceilings = lazy[[]ceilingEntry]("provider-ceilings")

// Ceiling gives the undeclared upper bound on a provider ("aws"), if there is one.
func (i Interface) Ceiling(provider string) (Ceiling, bool) {
	for _, c := range ceilings() {
		applies := slices.ContainsFunc(c.Folders, func(dir string) bool { return i.is(c.Module, dir) })
		if applies && c.Provider == provider && c.Releases.Allows(i.release.Version) {
			return c.Ceiling, true
		}
	}
	return Ceiling{}, false
}
