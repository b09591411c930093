// Package kubernetes holds the rules about Kubernetes objects that Terraform manages.
package kubernetes

import (
	"embed"

	"github.com/ekscheck/ekscheck/internal/analysis"
)

//go:embed *.md
var pages embed.FS

// Rules are the rules of this area.
var Rules = analysis.Area(pages,
	manifestPlanTime,
	removedAPI,
	secretDoubleBase64,
	webhookDrift,
)
