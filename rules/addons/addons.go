// Package addons holds the rules about EKS add-ons.
package addons

import (
	"embed"

	"github.com/ekscheck/ekscheck/internal/analysis"
)

//go:embed *.md
var pages embed.FS

// Rules are the rules of this area.
var Rules = analysis.Area(pages,
	beforeCompute,
	configurationInvalid,
	missingIAM,
	nameInvalid,
	policyARNWrong,
	preserveOnCreate,
)
