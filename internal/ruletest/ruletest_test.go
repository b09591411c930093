package ruletest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// recorder collects the failures that a case would cause.
type recorder struct {
	testing.TB
	failures strings.Builder
}

func (r *recorder) Errorf(format string, args ...any) { fmt.Fprintf(&r.failures, format+"\n", args...) }
func (r *recorder) Failed() bool                      { return r.failures.Len() > 0 }

func addon(conflicts, mark string) string {
	return fmt.Sprintf("resource \"aws_eks_addon\" \"a\" {\n  addon_name                  = \"coredns\"%s\n  resolve_conflicts_on_create = %q\n}\n", mark, conflicts)
}

func failures(t *testing.T, path string) string {
	cases, err := Load(path)
	if err != nil {
		return err.Error()
	}
	r := &recorder{TB: t}
	runCase(r, cases[0])
	return r.failures.String()
}

func writeCase(t *testing.T, sections string) string {
	path := filepath.Join(t.TempDir(), "case.txtar")
	if err := os.WriteFile(path, []byte("rule: addon-preserve-on-create\nfix: yes\n"+sections), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAWrongCaseFails(t *testing.T) {
	for want, sections := range map[string]string{
		"false alarm":          "-- ok/main.tf --\n" + addon("PRESERVE", ""),
		"bad: missed":          "-- bad/main.tf --\n" + addon("NONE", " # want"),
		"wanted only notices":  "-- notice/main.tf --\n" + addon("PRESERVE", ""),
		"reported in no block": "-- bad/main.tf --\nlocals {} # want\n" + addon("PRESERVE", ""),
		"out of date":          "-- bad/main.tf --\n" + addon("PRESERVE", " # want") + "-- fixed/main.tf --\n" + addon("OVERWRITE", ""),
		"good/ is not":         "-- good/main.tf --\n",
	} {
		if got := failures(t, writeCase(t, sections)); !strings.Contains(got, want) {
			t.Errorf("want %q, got:\n%s", want, got)
		}
	}
}

func TestUpdateWritesWhatThenPasses(t *testing.T) {
	path := writeCase(t, "-- bad/main.tf --\n"+addon("PRESERVE", " # want"))
	*update = true
	got := failures(t, path)
	*update = false
	cases, _ := Load(path)
	if got += failures(t, path); got != "" || cases[0].Variants[0].Fixed["main.tf"] != addon("NONE", "") {
		t.Errorf("%s%+v", got, cases[0].Variants[0])
	}
}

func TestAllFindsEveryArea(t *testing.T) {
	areas, _ := filepath.Glob("../../rules/*/testdata/*.txtar")
	if cases, err := All(); err != nil || len(cases) == 0 || len(cases) != len(areas) {
		t.Errorf("got %d of %d cases, %v", len(cases), len(areas), err)
	}
}
