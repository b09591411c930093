// Package identity holds the rules about how pods get IAM roles, through IRSA and Pod Identity.
package identity

import (
	"embed"

	"github.com/ekscheck/ekscheck/internal/analysis"
)

//go:embed *.md
var pages embed.FS

// Rules are the rules of this area.
var Rules = analysis.Area(pages,
	agentMissing,
	annotationInvalid,
	helmAnnotationUnescaped,
	oidcProvider,
	podIdentityTrust,
	subjectMismatch,
	tokenNotMounted,
	trustPolicyInvalid,
)
