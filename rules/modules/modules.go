// Package modules holds the rules about calls of registry modules, judged by the release that Terraform installs.
package modules

import (
	"embed"

	"github.com/ekscheck/ekscheck/internal/analysis"
)

//go:embed *.md
var pages embed.FS

// Rules are the rules of this area.
var Rules = analysis.Area(pages,
	inputInvalid,
	keyIgnored,
	outputGone,
	providerConflict,
	submoduleMissing,
)
