// Package providers holds the rules about how the Kubernetes and Helm providers reach a cluster.
package providers

import (
	"embed"

	"github.com/ekscheck/ekscheck/internal/analysis"
)

//go:embed *.md
var pages embed.FS

// Rules are the rules of this area.
var Rules = analysis.Area(pages,
	authInvalid,
	clusterLookup,
	notConfigured,
)
