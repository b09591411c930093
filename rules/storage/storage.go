// Package storage holds the rules about storage classes, their drivers and volume claims.
package storage

import (
	"embed"

	"github.com/ekscheck/ekscheck/internal/analysis"
)

//go:embed *.md
var pages embed.FS

// Rules are the rules of this area.
var Rules = analysis.Area(pages,
	claimWaitDeadlock,
	classBeforeDriver,
	driverMissing,
	ebsAccessMode,
	twoDefaultClasses,
)
