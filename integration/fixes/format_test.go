//go:build integration

package fixes

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/ruletest"
)

func TestFixesKeepTerraformFormat(t *testing.T) {
	t.Parallel()
	before, after := ruletest.Files{}, ruletest.Files{}
	for _, v := range fixedVariants(t) {
		for name, content := range v.Fixed {
			if isHCL(name) {
				before[path.Join(nameOf(v), name)], after[path.Join(nameOf(v), name)] = v.Files[name], content
			}
		}
	}
	excused, refused := unformatted(t, before), unformatted(t, after)
	for _, name := range refused {
		if !slices.Contains(excused, name) {
			t.Errorf("%s: terraform fmt accepts the file before the fix, but not after:\n%s", name, after[name])
		}
	}
	t.Logf("of %d fixed files, terraform fmt -check refuses %d: %v", len(after), len(refused), refused)
}

func TestUnformattedFilesAreCaught(t *testing.T) {
	t.Parallel()
	got := unformatted(t, ruletest.Files{"a/good.tf": "a = 1\n", "a/loose.tf": "a  = 1\n", "b/tight.tfvars": "a=1\n", "c/cut.tf": "a {\n"})
	if want := []string{"a/loose.tf", "b/tight.tfvars", "c/cut.tf"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// someUnformatted is an exit code of terraform fmt -check.
const someUnformatted = 3

// unformatted names the files that terraform fmt -check refuses.
func unformatted(t *testing.T, files ruletest.Files) (names []string) {
	t.Helper()
	w := newWorkspace(t)
	for name, content := range files {
		// With a file that does not parse, fmt would list no other.
		if file := (ruletest.Files{name: content}); len(syntaxErrors(file)) > 0 {
			names = append(names, name)
		} else {
			w.write(file)
		}
	}
	code, output := w.try("fmt", "-check", "-recursive")
	if code != 0 && code != someUnformatted {
		t.Fatalf("terraform fmt exits with %d\n%s", code, output)
	}
	names = append(names, strings.Fields(output)...)
	slices.Sort(names)
	return names
}
