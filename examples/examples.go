// Package examples holds the repository and the pull request that ekscheck demo checks.
package examples

import "embed"

// Files has the base branch under base/, and under pull-request/ the files that the pull request adds or changes.
//
//go:embed base pull-request
var Files embed.FS
