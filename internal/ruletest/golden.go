package ruletest

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"github.com/ekscheck/ekscheck/internal/report"
)

var update = flag.Bool("update", false, "rewrite the generated parts of cases and pages")

// golden fails unless the file holds want. With -update it makes it so.
func golden(t testing.TB, path string, want []byte) {
	t.Helper()
	got, err := os.ReadFile(path)
	switch {
	case err != nil || bytes.Equal(got, want):
	case *update:
		err = os.WriteFile(path, want, 0o644)
	default:
		t.Errorf("%s is out of date; if this change is right, run go test with -update:\n%s", path, report.FileDiff(path, got, want))
	}
	if err != nil {
		t.Error(err)
	}
}
