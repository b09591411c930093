// Package emulators holds the rules about running Terraform against moto or LocalStack.
package emulators

import (
	"embed"

	"github.com/ekscheck/ekscheck/internal/analysis"
)

//go:embed *.md
var pages embed.FS

// Rules are the rules of this area.
var Rules = analysis.Area(pages,
	endpointMissing,
	realResource,
	unsupported,
)
