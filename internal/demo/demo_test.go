package demo

import (
	"strings"
	"testing"
)

func TestDemoGoesFromRedToGreen(t *testing.T) {
	var out strings.Builder
	if err := Run(&out); err != nil {
		t.Fatal(err, "\n", out.String())
	}
	rest := out.String()
	for _, want := range []string{"ekscheck: failure", "Suggested change", "service_account_role_arn", "accepts the 3 suggestions", "ekscheck: success"} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%q is missing or out of place in:\n%s", want, out.String())
		}
	}
}
