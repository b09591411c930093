//go:build integration

package fixes

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/ruletest"
)

// canary has an error that Terraform finds only in its last stage. An error in an earlier stage ends the whole run,
// so a run that does not report the canary says nothing of the fixtures that it does not name.
const canary = "resource \"terraform_data\" \"canary\" {\n  wrong = true\n}\n"

// verdict is what Terraform says of one tree.
type verdict struct {
	// skipped says why it could not be asked.
	skipped error
	errors  []diagnostic
	// complete is true when Terraform reached its last stage.
	complete bool
}

type diagnostic struct {
	Severity, Summary, Detail string
	Range                     struct{ Filename string }
	Snippet                   struct{ Context, Code string }
}

// fixture names the folder that a diagnostic is about. A cycle has no place, only the addresses of its members.
func (d diagnostic) fixture() string {
	if call := cycle.FindStringSubmatch(d.Summary); call != nil {
		return call[1]
	}
	top, _, _ := strings.Cut(path.Clean("/" + d.Range.Filename)[1:], "/")
	return strings.TrimSuffix(top, ".tf")
}

var cycle = regexp.MustCompile(`^Cycle:\s+module\.([\w-]+)_\d+\b`)

func (d diagnostic) String() string {
	return fmt.Sprintf("%s [%s] %s", d.Summary, d.Snippet.Context, d.Detail)
}

// validate asks Terraform about many trees. The AWS provider is slow to start, so those that need the same providers share a root.
func validate(t *testing.T, trees map[string]ruletest.Files) map[string]verdict {
	t.Helper()
	installed, verdicts, batches := installedProviders(t), map[string]verdict{}, map[string]*batch{}
	for _, name := range slices.Sorted(maps.Keys(trees)) {
		if found := syntaxErrors(trees[name]); len(found) > 0 {
			verdicts[name] = verdict{errors: found}
			continue
		}
		f, err := newFixture(trees[name])
		var chosen []provider
		if err == nil {
			chosen, err = f.choose(installed)
		}
		switch key := fmt.Sprint(chosen); {
		case errors.Is(err, errInit):
			verdicts[name] = verdict{errors: []diagnostic{{Summary: err.Error()}}}
		case err != nil:
			verdicts[name] = verdict{skipped: err}
		case batches[key] == nil:
			batches[key] = &batch{chosen, map[string]*fixture{name: f}}
		default:
			batches[key].fixtures[name] = f
		}
	}
	for _, b := range batches {
		b.settle(t, verdicts)
	}
	return verdicts
}

// batch holds fixtures by the names of their folders.
type batch struct {
	providers []provider
	fixtures  map[string]*fixture
}

// settle runs Terraform until each fixture has a verdict, taking out those that end a run early.
func (b *batch) settle(t *testing.T, verdicts map[string]verdict) {
	t.Helper()
	for len(b.fixtures) > 0 {
		found, before := b.run(t), len(b.fixtures)
		complete := len(found["canary"]) > 0
		for name := range b.fixtures {
			if len(found[name]) > 0 || complete {
				verdicts[name] = verdict{errors: found[name], complete: complete}
				delete(b.fixtures, name)
			}
		}
		if len(b.fixtures) == before || len(found[""]) > 0 {
			t.Fatalf("Terraform's errors are about no fixture: %v", found)
		}
	}
}

// run returns Terraform's errors by fixture.
func (b *batch) run(t *testing.T) map[string][]diagnostic {
	t.Helper()
	w := newWorkspace(t, b.providers...)
	w.write(ruletest.Files{"canary.tf": canary + unknown})
	for name, f := range b.fixtures {
		w.write(ruletest.Files{name + ".tf": f.calls(name)})
		write(t, filepath.Join(w.dir, name), f.files)
	}
	found := map[string][]diagnostic{}
	for _, d := range w.diagnostics() {
		if d.Severity == "error" {
			found[d.fixture()] = append(found[d.fixture()], d)
		}
	}
	return found
}

// diagnostics installs the local modules and validates.
func (w *workspace) diagnostics() []diagnostic {
	w.t.Helper()
	if code, output := w.try("get"); code != 0 {
		return installErrors(output)
	}
	var result struct{ Diagnostics []diagnostic }
	_, output := w.try("validate", "-json")
	if err := json.Unmarshal([]byte(output), &result); err != nil {
		w.t.Fatalf("%v\n%s", err, output)
	}
	return result.Diagnostics
}

var placedError = regexp.MustCompile(`(?s)^(.*?)\n\n *[oO]n (\S+) line \d+(.*)`)

// installErrors reads why the modules do not load from what get printed, since it has no JSON.
func installErrors(output string) (all []diagnostic) {
	for _, text := range strings.Split(output, "\nError: ")[1:] {
		d := diagnostic{Severity: "error", Summary: text}
		if match := placedError.FindStringSubmatch(text); match != nil {
			d.Summary, d.Range.Filename, d.Detail = match[1], match[2], strings.Join(strings.Fields(match[3]), " ")
		}
		all = append(all, d)
	}
	return all
}
