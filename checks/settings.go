package checks

import "cmp"

// SettingsPath is where a repository keeps its settings.
const SettingsPath = ".github/ekscheck.yml"

// Off is the value in Settings.Rules that switches a rule off.
const Off Severity = "off"

// Settings are the contents of the settings file. The zero value holds the defaults.
type Settings struct {
	// FailOn is the least severity that fails a run. Empty means Error.
	FailOn Severity
	// Rules maps a rule id or a glob to a severity or Off.
	Rules map[string]Severity
	// Exclude holds globs of paths on which nothing is reported.
	Exclude []string
	// Environments maps a root to its var files, one for each environment.
	Environments map[string][]string
	// NoSuggestions keeps fixes out of review comments.
	NoSuggestions bool
	// Drafts has draft pull requests commented on too.
	Drafts bool
	// FailOnNewIgnores fails a change that adds an ignore comment.
	FailOnNewIgnores bool
}

func (s Settings) failOn() Severity { return cmp.Or(s.FailOn, Error) }
