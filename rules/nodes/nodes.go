// Package nodes holds the rules about node groups, their images and their launch templates.
package nodes

import (
	"embed"

	"github.com/ekscheck/ekscheck/internal/analysis"
)

//go:embed *.md
var pages embed.FS

// Rules are the rules of this area.
var Rules = analysis.Area(pages,
	al2Unsupported,
	archMismatch,
	customImageNoBootstrap,
	diskSizeIgnored,
	enumInvalid,
	groupReplaced,
	imdsHopLimit,
	legacyBootstrap,
	roleMissingPolicy,
	scalingBounds,
	templateConflict,
	userDataNotMIME,
	versionSkew,
	volumeKeyDenied,
)
