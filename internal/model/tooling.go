package model

import (
	"bytes"
	"path"
	"slices"

	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

var (
	// toolingFile matches the names of scripts, tests, workflows and the like: what runs Terraform, and is not prose.
	toolingFile = lazy.Regexp(`(?i)^([^.]+|\.env.*|dockerfile.*|.*\.(env|sh|bash|zsh|ps1|bat|cmd|mk|just|ya?ml|toml|ini|cfg|nix|py|go|js|ts|rb|groovy|dockerfile)|package\.json|\.?devcontainer\.json|terragrunt\.hcl)$`)
	proseFile   = lazy.Regexp(`^(README|CHANGELOG|NOTES|TODO)$`)
)

// ToolingMentions says whether a script, workflow or similar file of the repository holds one of the words.
func (m *Model) ToolingMentions(words ...string) value.Truth {
	files, complete := m.Config.Tree().Search(func(name string) bool {
		return toolingFile().MatchString(path.Base(name)) && !proseFile().MatchString(path.Base(name))
	})
	for _, file := range files {
		if slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(file.Bytes, []byte(word)) }) {
			return value.Yes
		}
	}
	if !complete {
		return value.Maybe
	}
	return value.No
}
