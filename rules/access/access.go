// Package access holds the rules about who may use a cluster: aws-auth and access entries.
package access

import (
	"embed"

	"github.com/ekscheck/ekscheck/internal/analysis"
)

//go:embed *.md
var pages embed.FS

// Rules are the rules of this area.
var Rules = analysis.Area(pages,
	awsAuthMalformed,
	awsAuthARN,
	awsAuthNodeRole,
	awsAuthOwnership,
	authMode,
	noAdmin,
	entryDuplicate,
	entryInvalid,
	policyInvalid,
	changeAuthMode,
	changeAWSAuthDropped,
	karpenterNodeAccess,
)
