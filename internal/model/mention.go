package model

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// Mentioned says whether a workflow, script, Makefile, Compose file or env file of the repository holds one of the
// words. It reads many files, so a rule asks it last.
func (m *Model) Mentioned(words ...string) value.Truth {
	files, complete := m.Config.Tree().Search(setsEnvironment)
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

var (
	scriptExtensions = []string{".sh", ".bash", ".zsh", ".ps1", ".mk", ".env", ".envrc", ".hcl", ".toml", ".py"}
	scriptNames      = []string{"makefile", "gnumakefile", "justfile", "jenkinsfile", "dockerfile", ".env"}
	// pipelineWords pick the YAML files that run things from the many that describe Kubernetes objects.
	pipelineWords = []string{
		".github/", ".gitlab", ".circleci/", ".buildkite/", ".spacelift/", "ci/", "compose", "pipeline", "buildspec",
		"taskfile", "atlantis", "digger", "drone", "travis", "env0",
	}
)

func setsEnvironment(file string) bool {
	file = strings.ToLower(file)
	name, extension := path.Base(file), path.Ext(file)
	if extension == ".yml" || extension == ".yaml" {
		return slices.ContainsFunc(pipelineWords, func(word string) bool { return strings.Contains(file, word) })
	}
	return slices.Contains(scriptExtensions, extension) || slices.ContainsFunc(scriptNames, func(known string) bool { return strings.HasPrefix(name, known) })
}
