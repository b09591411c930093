// Package deploy holds the settings with which the App is set up.
package deploy

import _ "embed"

// Manifest is the GitHub App's manifest, without the addresses that are known only at set-up.
//
//go:embed manifest.json
var Manifest string
