package review

import (
	"strings"
	"testing"
)

// A patch comes from GitHub, but its text is the author's.
func FuzzPatch(f *testing.F) {
	f.Add("@@ -1,3 +1,3 @@\n a\n-b\n+c\n d\n\\ No newline at end of file")
	f.Add("@@ -0,0 +1 @@\n+@@ -1 +99999999999999999999 @@\n@@ -5 +9,2 @@ x\n+\r\n")
	f.Fuzz(func(t *testing.T, patch string) {
		lines := ParseDiff(map[string]string{"main.tf": patch})["main.tf"]
		added := 0
		for _, line := range lines {
			if line.added {
				added++
			}
		}
		if marks := strings.Count("\n"+patch, "\n+"); added > marks || len(lines) > marks+strings.Count("\n"+patch, "\n ") {
			t.Errorf("%d lines, %d of them added, from %q", len(lines), added, patch)
		}
	})
}
