// Package syntax holds the rules about code that Terraform refuses to read. They look at blocks and tokens, not values.
package syntax

import (
	"embed"

	"github.com/ekscheck/ekscheck/internal/analysis"
)

//go:embed *.md
var pages embed.FS

// Rules are the rules of this area.
var Rules = analysis.Area(pages,
	syntaxError,
	legacySyntax,
	helmSyntax,
)
