// Package changes holds the rules about what a pull request does to a cluster that exists.
package changes

import (
	"embed"

	"github.com/ekscheck/ekscheck/internal/analysis"
)

//go:embed *.md
var pages embed.FS

// Rules are the rules of this area.
var Rules = analysis.Area(pages,
	addressNotMoved,
	bootstrapFlag,
	clusterReplaced,
	versionStep,
)
