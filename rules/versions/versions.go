// Package versions holds the rules about the versions of Kubernetes, its add-ons and the AWS provider.
package versions

import (
	"embed"

	"github.com/ekscheck/ekscheck/internal/analysis"
)

//go:embed *.md
var pages embed.FS

// Rules are the rules of this area.
var Rules = analysis.Area(pages,
	addonMismatch,
	argumentRemoved,
	endOfSupport,
	malformed,
)
