package roots_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/roots"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// affected lists each affected root as HEAD[ENVIRONMENTS]<BASE[ENVIRONMENTS].
func affected(t *testing.T, before, changes files) string {
	t.Helper()
	baseTree, headTree := before.open(t), before.with(changes).open(t)
	base := roots.Find(t.Context(), baseTree, roots.Options{})
	head := roots.Find(t.Context(), headTree, roots.Options{Base: base})
	describe := func(root roots.Root) string {
		var names []string
		for _, env := range root.Environments {
			names = append(names, env.Name+map[roots.Likeness]string{roots.SameCode: "?"}[env.Likeness])
		}
		return fmt.Sprint(root.Dir, names)
	}
	found, _ := roots.Affected(base, head, terraform.Changed(baseTree, headTree))
	var lines []string
	for _, change := range found {
		line := describe(change.Head)
		if change.Base != nil {
			line += "<" + describe(*change.Base)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, " ")
}

func TestAffected(t *testing.T) {
	const included = "include { path = find_in_parent_folders(\"root.hcl\") }\n"
	repository := files{
		"README.md": "",
		"a/main.tf": varV + calls("../lib/outer"), "a/dev.tfvars": "v = 1", "a/prod.tfvars": "v = 2", "a/terraform.tfvars": "",
		"b/main.tf": calls("./link"), "b/link": "-> ../lib/inner", "b/shared.tf": "-> ../lib/shared.hcl", "b/data": "-> ../data",
		"b/files.tf":        "locals {\n  dir = \"${path.module}/data\"\n  a = [for x in local.xs : file(\"${local.dir}/${x}.json\")]\n  b = fileset(\"k8s\", \"**/*.yaml\")\n}",
		"lib/outer/main.tf": calls("../inner"), "lib/outer/read.tf": `locals { a = templatefile("${path.module}/t.tpl", {}) }`,
		"lib/inner/main.tf": "", "lib/shared.hcl": "", "data/x.json": "",
		"c/main.tf": varV, "live/root.hcl": "",
		"live/x/terragrunt.hcl": included + runs("../../c", "{}"), "live/y/terragrunt.hcl": included + runs("../../c", "{}"),
	}
	const allOfA, allOfB = "a[dev prod]<a[dev prod]", "b[]<b[]"
	for name, test := range map[string]struct {
		changes files
		want    string
	}{
		"no Terraform":          {files{"README.md": "x", "a/notes.md": "x", "data/x.txt": ""}, ""},
		"a root":                {files{"a/new.tf": ""}, allOfA},
		"a shared module":       {files{"lib/inner/main.tf": "#"}, allOfA + " " + allOfB},
		"a module removed":      {files{"lib/inner/main.tf": removed}, allOfA + " " + allOfB},
		"one var file":          {files{"a/prod.tfvars": "v = 3"}, "a[prod]<a[prod]"},
		"a new var file":        {files{"a/test.tfvars": "v = 3"}, "a[test]<a[test?]"},
		"a var file removed":    {files{"a/dev.tfvars": removed}, ""},
		"a var file renamed":    {files{"a/dev.tfvars": removed, "a/test.tfvars": "v = 1"}, "a[test]<a[test]"},
		"a name now shared":     {files{"a/eu/prod.tfvars": "v = 3", "a/prod.tfvars": "v = 4"}, "a[eu/prod prod]<a[prod eu/prod?]"},
		"an auto file removed":  {files{"a/terraform.tfvars": removed}, allOfA},
		"a lock file":           {files{"a/.terraform.lock.hcl": ""}, allOfA},
		"a template":            {files{"lib/outer/t.tpl": ""}, allOfA},
		"a computed file name":  {files{"data/x.json": "1"}, allOfB},
		"a set of files":        {files{"b/k8s/deep/x.yaml": ""}, allOfB},
		"the target of a link":  {files{"lib/shared.hcl": "#"}, allOfB},
		"a link removed":        {files{"b/link": removed}, allOfB},
		"one unit":              {files{"live/x/terragrunt.hcl": runs("../../c", "{ v = 1 }")}, "c[live/x]<c[live/x]"},
		"the lock file of one":  {files{"live/y/.terraform.lock.hcl": ""}, "c[live/y]<c[live/y]"},
		"an included file":      {files{"live/root.hcl": "#"}, "c[live/x live/y]<c[live/x live/y]"},
		"a new root":            {files{"d/main.tf": "#"}, "d[]"},
		"the only call removed": {files{"a/main.tf": varV}, allOfA},
	} {
		t.Run(name, func(t *testing.T) { equal(t, affected(t, repository, test.changes), test.want) })
	}
}

func TestFileNamedByAVariable(t *testing.T) {
	repository := files{
		"main.tf":    varV + "module \"m\" {\n  source = \"./m\"\n  p = \"keys/${var.v}\"\n}",
		"m/m.tf":     "variable \"p\" {}\nlocals { a = file(var.p) }",
		"dev.tfvars": `v = "dev"`, "prod.tfvars": `v = "prod"`,
		"loop/main.tf": `locals { a = [for name in local.names : file("${name}.json")] }`,
	}
	equal(t, affected(t, repository, files{"README.md": ""}), "")
	equal(t, affected(t, repository, files{"keys/prod": ""}), ".[prod]<.[prod]")
	equal(t, affected(t, repository, files{"any.json": ""}), "loop[]<loop[]")
}

func TestFileReadByADataSource(t *testing.T) {
	repository := files{
		"a/main.tf": `data "kubectl_path_documents" "d" { pattern = "${path.module}/k8s/*.yaml" }`,
		"b/main.tf": `data "local_file" "f" { filename = "../policy.json" }`,
		"c/main.tf": `data "local_sensitive_file" "f" { filename = "key" }`,
		"d/main.tf": `resource "local_file" "f" { filename = "out" }`,
	}
	equal(t, affected(t, repository, files{"a/notes.md": "", "d/out": ""}), "")
	equal(t, affected(t, repository, files{"a/k8s/pool.yaml": ""}), "a[]<a[]")
	equal(t, affected(t, repository, files{"policy.json": "", "c/key": ""}), "b[]<b[] c[]<c[]")
}

func TestFileReadByATemplate(t *testing.T) {
	repository := files{
		"a/main.tf": `locals { a = templatefile("${path.module}/t.tpl", { dir = path.module }) }`,
		"a/t.tpl":   `${file("motd")} ${file("${dir}/ca.pem")}`,
	}
	equal(t, affected(t, repository, files{"README.md": ""}), "")
	equal(t, affected(t, repository, files{"a/motd": ""}), "a[]<a[]")
	equal(t, affected(t, repository, files{"a/ca.pem": ""}), "a[]<a[]")
}

func TestRenamedRoots(t *testing.T) {
	before := files{"old/a.tf": backend, "old/b.tf": "# b", "old/c.tf": "# c"}
	for name, test := range map[string]struct {
		added files
		want  string
	}{
		"by backend key":    {files{"new/x.tf": "#\n" + backend, "copy/b.tf": "# b", "copy/c.tf": "# c"}, "copy[] new[]<old[]"},
		"by files":          {files{"new/b.tf": "# b", "new/c.tf": "# c", "other/b.tf": "# b"}, "new[]<old[] other[]"},
		"one file of three": {files{"new/a.tf": "# A", "new/b.tf": "# B", "new/c.tf": "# c"}, "new[]"},
	} {
		t.Run(name, func(t *testing.T) {
			for name := range before {
				test.added[name] = removed
			}
			equal(t, affected(t, before, test.added), test.want)
		})
	}
}
