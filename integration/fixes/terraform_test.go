//go:build integration

package fixes

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/integration/internal/programs"
	"github.com/ekscheck/ekscheck/internal/ruletest"
	"github.com/ekscheck/ekscheck/internal/versions"
)

// provider is an installed release of a provider.
type provider struct {
	name    string
	version versions.Version
	dir     string
}

// installedProviders gives the releases of each provider, newest first.
func installedProviders(t *testing.T) map[string][]provider {
	t.Helper()
	installed := map[string][]provider{}
	for _, program := range append(programs.Installed("*/plugins/*/*/*/*/*/terraform-provider-*"), programs.Installed("*/bin/terraform-provider-*")...) {
		parts := strings.Split(strings.TrimPrefix(filepath.Base(program), "terraform-provider-"), "_") // NAME_vVERSION
		name, version := parts[0], versions.MustParse(strings.TrimPrefix(parts[1], "v"))
		installed[name] = append(installed[name], provider{name, version, filepath.Dir(program)})
		slices.SortFunc(installed[name], func(a, b provider) int { return b.version.Compare(a.version) })
	}
	if len(installed) == 0 {
		t.Fatal("no Terraform providers below .tools; .ci/run installs them")
	}
	return installed
}

// cliConfig leaves Terraform no registry to ask.
const cliConfig = `host "registry.terraform.io" {
  services = {}
}

provider_installation {
  dev_overrides {
%s  }
}
`

// workspace is a folder in which Terraform runs.
type workspace struct {
	t   *testing.T
	dir string
	env []string
}

// newWorkspace gives Terraform the providers as development overrides: it then needs no init, and hashes no gigabyte of plugin.
func newWorkspace(t *testing.T, providers ...provider) *workspace {
	t.Helper()
	var overrides strings.Builder
	for _, p := range providers {
		fmt.Fprintf(&overrides, "%q = %q\n", "hashicorp/"+p.name, p.dir)
		if p.name == "kubectl" {
			fmt.Fprintf(&overrides, "%q = %q\n", "alekc/kubectl", p.dir)
		}
	}
	home := t.TempDir()
	write(t, home, ruletest.Files{"terraformrc": fmt.Sprintf(cliConfig, overrides.String())})
	return &workspace{t, t.TempDir(), []string{"TF_CLI_CONFIG_FILE=" + filepath.Join(home, "terraformrc"), "CHECKPOINT_DISABLE=1", "TF_INPUT=0"}}
}

func (w *workspace) write(files ruletest.Files) {
	w.t.Helper()
	write(w.t, w.dir, files)
}

func (w *workspace) command(name string, args ...string) *exec.Cmd {
	cmd := programs.Command(w.t, w.env, programs.Find(w.t, "terraform"), append([]string{name, "-no-color"}, args...)...)
	cmd.Dir = w.dir
	return cmd
}

// try runs Terraform and returns its exit code and all that it printed.
func (w *workspace) try(name string, args ...string) (int, string) {
	w.t.Helper()
	cmd := w.command(name, args...)
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := cmd.Run(); cmd.ProcessState == nil {
		w.t.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), output.String()
}

// expect is try for a command whose exit code is known.
func (w *workspace) expect(want int, name string, args ...string) string {
	w.t.Helper()
	code, output := w.try(name, args...)
	if code != want {
		w.t.Fatalf("terraform %s %s exits with %d, want %d\n%s", name, strings.Join(args, " "), code, want, output)
	}
	return output
}

func (w *workspace) apply() {
	w.t.Helper()
	w.expect(0, "apply", "-auto-approve")
}
