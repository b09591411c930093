package roots_test

import (
	"fmt"
	"io/fs"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/ekscheck/ekscheck/internal/roots"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// files maps a path to its content, or to "-> TARGET" for a symbolic link.
type files map[string]string

const (
	removed = "(removed)"
	varV    = "variable \"v\" { default = \"default\" }\n"
	backend = "terraform {\n  backend \"s3\" { key = \"state\" }\n}\n"
)

func calls(source string) string { return fmt.Sprintf("module \"m\" { source = %q }\n", source) }

func runs(source, inputs string) string {
	return fmt.Sprintf("terraform { source = %q }\ninputs = %s\n", source, inputs)
}

func (f files) with(changes files) files {
	changed := maps.Clone(f)
	maps.Copy(changed, changes)
	maps.DeleteFunc(changed, func(_, content string) bool { return content == removed })
	return changed
}

func (f files) open(t *testing.T) *terraform.Tree {
	t.Helper()
	fsys := fstest.MapFS{}
	for name, content := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
		if target, ok := strings.CutPrefix(content, "-> "); ok {
			fsys[name] = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
		}
	}
	tree, err := terraform.Open(t.Context(), fsys, terraform.NewCache())
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestWhichFoldersAreRoots(t *testing.T) {
	for name, test := range map[string]struct {
		files files
		want  []string
	}{
		"called modules are not":  {files{"main.tf": calls("./m"), "m/m.tf": calls("../n"), "n/n.tf": "", "spare/s.tf": ""}, []string{".", "spare"}},
		"a backend makes one":     {files{"main.tf": calls("./m"), "m/m.tf": backend}, []string{".", "m"}},
		"JSON and OpenTofu":       {files{"a/a.tf.json": `{"module": {"m": {"source": "../m"}}}`, "m/m.tofu": "", "b/b.tofu": ""}, []string{"a", "b"}},
		"called through a link":   {files{"a/a.tf": calls("./link"), "a/link": "-> ../m", "m/m.tf": ""}, []string{"a"}},
		"called by a broken file": {files{"main.tf": calls("./m") + "{", "m/m.tf": ""}, []string{"."}},
		"called only in a remark": {files{"main.tf": "# " + calls("./m"), "m/m.tf": ""}, []string{".", "m"}},
		"source overridden":       {files{"main.tf": calls("./m"), "override.tf": calls("./n"), "m/m.tf": "", "n/n.tf": ""}, []string{".", "m"}},
		"a cycle has one":         {files{"a/a.tf": "", "b/b.tf": calls("../c"), "c/c.tf": calls("../b"), "c/d.tf": `module "a" { source = "../a" }`}, []string{"b"}},
		"run by a unit":           {files{"main.tf": calls("./m"), "m/m.tf": "", "live/terragrunt.hcl": runs("../m", "{}")}, []string{".", "m"}},
		"a unit of foreign code":  {files{"live/terragrunt.hcl": runs("git::https://example.com/x.git", "{}")}, nil},
		"a broken unit":           {files{"live/terragrunt.hcl": "{"}, []string{"live"}},
	} {
		t.Run(name, func(t *testing.T) {
			equal(t, roots.Find(t.Context(), test.files.open(t), roots.Options{}).Dirs(), test.want)
		})
	}
}

func TestRootOfTheBaseStaysOne(t *testing.T) {
	before := files{"m/m.tf": ""}
	base := roots.Find(t.Context(), before.open(t), roots.Options{})
	head := roots.Find(t.Context(), before.with(files{"main.tf": calls("./m")}).open(t), roots.Options{Base: base})
	equal(t, head.Dirs(), []string{".", "m"})
}

func TestLimitOnEnvironments(t *testing.T) {
	many := files{"a/main.tf": "", "b/main.tf": "", "c/main.tf": ""}
	for i := range 4_999 {
		many[fmt.Sprintf("a/%d.tfvars", i)] = ""
	}
	all, skipped := roots.Find(t.Context(), many.open(t), roots.Options{}).All()
	equal(t, len(all), 2)
	equal(t, skipped, []terraform.Skip{{Path: "c", Reason: "the run would pass its limit of 5000 root environments"}})
}
