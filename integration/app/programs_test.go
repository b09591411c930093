//go:build integration

// Package app tests the App against programs and descriptions that others publish. .ci/run installs them.
package app

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

const top = "../.."

// published reads a file of one of GitHub's npm packages.
func published(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(top, ".tools", "octokit", "node_modules", "@octokit", path))
	if err != nil {
		t.Fatalf("%v; .ci/run installs it", err)
	}
	return data
}

// build builds one of our programs for this machine.
func build(t *testing.T, pkg string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), filepath.Base(pkg))
	if out, err := exec.Command("go", "build", "-tags", "lambda.norpc", "-o", path, filepath.Join(top, pkg)).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return path
}
