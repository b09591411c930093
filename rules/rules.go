// Package rules lists every rule of ekscheck. Each folder below it is one area, and holds the code, the pages and
// the test cases of its rules.
package rules

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/rules/access"
	"github.com/ekscheck/ekscheck/rules/addons"
	"github.com/ekscheck/ekscheck/rules/changes"
	"github.com/ekscheck/ekscheck/rules/cluster"
	"github.com/ekscheck/ekscheck/rules/controllers"
	"github.com/ekscheck/ekscheck/rules/emulators"
	"github.com/ekscheck/ekscheck/rules/identity"
	"github.com/ekscheck/ekscheck/rules/kubernetes"
	"github.com/ekscheck/ekscheck/rules/modules"
	"github.com/ekscheck/ekscheck/rules/network"
	"github.com/ekscheck/ekscheck/rules/nodes"
	"github.com/ekscheck/ekscheck/rules/providers"
	"github.com/ekscheck/ekscheck/rules/settings"
	"github.com/ekscheck/ekscheck/rules/storage"
	"github.com/ekscheck/ekscheck/rules/syntax"
	"github.com/ekscheck/ekscheck/rules/versions"
)

// All returns the rules, sorted by id.
func All() []*analysis.Rule {
	all := slices.Concat(
		access.Rules,
		addons.Rules,
		changes.Rules,
		modules.Rules,
		versions.Rules,
		controllers.Rules,
		identity.Rules,
		cluster.Rules,
		network.Rules,
		emulators.Rules,
		settings.Rules,
		storage.Rules,
		nodes.Rules,
		syntax.Rules,
		kubernetes.Rules,
		providers.Rules,
	)
	slices.SortFunc(all, func(a, b *analysis.Rule) int { return strings.Compare(a.ID, b.ID) })
	return all
}
