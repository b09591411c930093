//go:build integration

// Package fixes tests ekscheck's fixes against real Terraform, a Kubernetes API server and moto. .ci/run installs them.
package fixes

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/ekscheck/ekscheck/internal/ruletest"
)

const isolated = "EKSCHECK_TEST_ISOLATED"

// TestMain runs the tests in a network namespace that has only loopback, so that a provider's default endpoint is nowhere.
func TestMain(m *testing.M) {
	if os.Getenv(isolated) != "" {
		os.Exit(m.Run())
	}
	args := []string{"unshare", "--net"}
	if os.Getuid() != 0 {
		args = append(args, "--map-root-user")
	}
	args = append(args, "sh", "-c", `PATH="$PATH:/usr/sbin" ip link set lo up && exec "$@"`, "sh")
	unshare, err := exec.LookPath("unshare")
	if err == nil {
		err = syscall.Exec(unshare, append(args, os.Args...), append(os.Environ(), isolated+"=1"))
	}
	log.Fatalf("cannot enter a private network: %v", err)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, dir string, files ruletest.Files) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(content), 0o600))
	}
}

// fix returns what the product changes in files for one rule.
func fix(t *testing.T, rule string, files ruletest.Files) ruletest.Files {
	t.Helper()
	changed, err := (&ruletest.Case{Rule: rule}).Fix(t.Context(), files)
	must(t, err)
	if len(changed) == 0 {
		t.Fatalf("%s fixes nothing", rule)
	}
	return changed
}
