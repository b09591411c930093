package checks

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParseSettings(t *testing.T) {
	const file = `version: 1
fail_on: warning
rules:
  addon-*: off
exclude: [examples/**]
environments:
  ./infra/: [envs/prod.tfvars]
suggestions: false
drafts: true
new_ignores: fail
`
	want := Settings{
		FailOn: Warning, Rules: map[string]Severity{"addon-*": Off}, Exclude: []string{"examples/**"},
		Environments:  map[string][]string{"infra": {"envs/prod.tfvars"}},
		NoSuggestions: true, Drafts: true, FailOnNewIgnores: true,
	}
	for _, text := range []string{file, "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n")} {
		got, err := ParseSettings([]byte(text))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Error(err, diff)
		}
	}
	for _, text := range []string{"", "# nothing yet\n", "---\n", "exclude:\n"} {
		if got, err := ParseSettings([]byte(text)); err != nil || !cmp.Equal(got, Settings{}) {
			t.Errorf("%q: got %v, %v; want the defaults", text, got, err)
		}
	}
}

func TestParseSettingsNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"drafts: true\nfailon: error":  `:2: unknown key "failon"; the nearest is "fail_on"`,
		"fail_on: fatal":               `:1: fail_on cannot be "fatal"; use one of: error, warning, notice, never`,
		"drafts: maybe":                `:1: drafts cannot be "maybe"; use true or false`,
		"exclude: examples":            `:1: exclude must be a list of paths`,
		"exclude:\n  - a\n  - '[x'":    `:3: "[x" is not a valid glob`,
		"- a":                          `:1: the settings must be a map of keys to values`,
		"drafts: true\ndrafts: false":  `:2: "drafts" is set twice`,
		"drafts: true\nfail_on: a: b:": `:2: not valid YAML: mapping values are not allowed in this context`,
	} {
		if _, err := ParseSettings([]byte(text)); err == nil || err.Error() != SettingsPath+want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
