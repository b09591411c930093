// Package settings holds the rule about ekscheck's own settings file.
package settings

import (
	"embed"

	"github.com/ekscheck/ekscheck/internal/analysis"
)

//go:embed *.md
var pages embed.FS

// Rules are the rules of this area. The settings belong to no root, so package checks reports on them itself.
var Rules = analysis.Area(pages, &analysis.Rule{ID: "settings-invalid", Severity: analysis.Error})
