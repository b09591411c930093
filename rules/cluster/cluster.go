// Package cluster holds the rules about a cluster's own settings.
package cluster

import (
	"embed"

	"github.com/ekscheck/ekscheck/internal/analysis"
)

//go:embed *.md
var pages embed.FS

// Rules are the rules of this area.
var Rules = analysis.Area(pages,
	autoModeIncomplete,
	cniMissing,
	endpointUnreachable,
	nameTooLong,
	roleTrust,
	subnetZones,
)
