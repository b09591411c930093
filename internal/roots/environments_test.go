package roots_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/roots"
)

// valuesOfV lists ROOT:ENVIRONMENT=VALUE for each root that has the variable v, with "?" for an unknown.
func valuesOfV(t *testing.T, f files, opts roots.Options) string {
	t.Helper()
	tree := f.open(t)
	all, _ := roots.Find(t.Context(), tree, opts).All()
	var lines []string
	for _, root := range all {
		for _, env := range root.Environments {
			if module := eval.Load(t.Context(), tree, root.Dir, env.Inputs).Root; module.Code.Variables["v"] != nil {
				text, known := module.Variable("v").Text()
				if !known {
					text = "?"
				}
				lines = append(lines, fmt.Sprintf("%s:%s=%s", root.Dir, env.Name, text))
			}
		}
	}
	return strings.Join(lines, " ")
}

func TestEnvironments(t *testing.T) {
	const (
		varW        = "variable \"w\" {}\n"
		byWorkspace = "locals {\n  sizes = { dev = 1, prod = 2 }\n  env = terraform.workspace\n  size = local.sizes[local.env]\n}\n"
	)
	for name, test := range map[string]struct {
		files files
		want  string
	}{
		"defaults":                  {files{}, "r:=default"},
		"the last auto file wins":   {files{"r/terraform.tfvars": "v = 1", "r/a.auto.tfvars": "v = 2", "r/b.auto.tfvars.json": `{"v": 3}`}, "r:=3"},
		"named over auto":           {files{"r/terraform.tfvars": "v = 1", "r/dev.tfvars": "", "r/envs/prod.tfvars": "v = 2"}, "r:dev=1 r:prod=2"},
		"named by folder":           {files{"r/envs/prod/terraform.tfvars": "v = 2"}, "r:prod=2"},
		"same name twice":           {files{"r/eu/a.tfvars": "v = 1", "r/us/a.tfvars": "v = 2"}, "r:eu/a=1 r:us/a=2"},
		"same name in one folder":   {files{"r/a.tfvars": "v = 1", "r/a.tfvars.json": `{"v": 2}`}, "r:r/a.tfvars=1 r:r/a.tfvars.json=2"},
		"shared by a link":          {files{"all.tfvars": "v = 1", "r/all.auto.tfvars": "-> ../all.tfvars"}, "r:=1"},
		"nearest root":              {files{"r/s/main.tf": varV, "r/s/e/prod.tfvars": "v = 2"}, "r:=default r/s:prod=2"},
		"examples":                  {files{"r/example.tfvars": "v = 1", "r/terraform.tfvars.example": "v = 1", "r/examples/a.tfvars": "v = 1", "r/a.sample.tfvars": "v = 1"}, "r:=default"},
		"a root among examples":     {files{"examples/main.tf": varV, "examples/a.tfvars": "v = 1"}, "examples:a=1 r:=default"},
		"backend settings":          {files{"r/backend.tfvars": "bucket = 1\nv = 1", "r/state.tfvars": "bucket = 1"}, "r:=default"},
		"test fixtures":             {files{"r/tests/a.tftest.hcl": "", "r/tests/terraform.tfvars": "v = 1"}, "r:=default"},
		"beside a child module":     {files{"r/m.tf": calls("./m"), "r/m/m.tf": varV, "r/m/a.tfvars": "v = 1"}, "r:=default"},
		"elsewhere, one root fits":  {files{"s/main.tf": varV + varW, "vars/prod.tfvars": "v = 1\nw = 1"}, "r:=default s:prod=1"},
		"elsewhere, two roots fit":  {files{"s/main.tf": varV, "vars/prod.tfvars": "v = 1"}, "r:=? s:=?"},
		"shared file":               {files{"r/common.tfvars": "v = 1", "r/dev.tfvars": "", "r/prod.tfvars": "v = 2"}, "r:dev=1 r:prod=2"},
		"files passed together":     {files{"r/w.tf": varW, "r/a/v.tfvars": "v = 1", "r/a/w.tfvars": "w = 1", "r/b/w.tfvars": "w = 1"}, "r:a/w=? r:b/w=default r:v=1"},
		"encrypted":                 {files{"r/terraform.tfvars": "\x00GITCRYPT\x00"}, "r:=?"},
		"broken under a named file": {files{"r/terraform.tfvars": "{", "r/dev.tfvars": "", "r/prod.tfvars": "v = 2"}, "r:dev=? r:prod=2"},
		"broken named file":         {files{"r/terraform.tfvars": "v = 1", "r/prod.tfvars": "{"}, "r:prod=?"},
		"workspaces":                {files{"r/w.tf": byWorkspace}, "r:dev=default r:prod=default"},
		"workspace with a var file": {files{"r/w.tf": byWorkspace, "r/prod.tfvars": "v = 2"}, "r:dev=? r:prod=2"},
		"workspace as a mere name":  {files{"r/w.tf": "locals { name = terraform.workspace }"}, "r:=default"},
		"workspace in a module": {files{
			"r/m.tf":   "module \"m\" {\n  source = \"./m\"\n  env = terraform.workspace\n}",
			"r/m/m.tf": "variable \"env\" { type = string }\nlocals { a = lookup({ live = 1 }, var.env, 0) }",
		}, "r:live=default"},
		"units":                    {files{"a/terragrunt.hcl": runs("..//r", "{ v = 1 }"), "b/terragrunt.hcl": runs("../r", "{}")}, "r:a=1 r:b=default"},
		"unit in the root":         {files{"r/terragrunt.hcl": "inputs = { v = 1 }"}, "r:=1"},
		"var file over inputs":     {files{"a/terragrunt.hcl": runs("../r", "{ v = 1 }"), "a/terraform.tfvars": "v = 2"}, "r:a=2"},
		"broken unit":              {files{"a/terragrunt.hcl": runs("../r", "{")}, "r:a=?"},
		"unit of our own release":  {files{"a/terragrunt.hcl": runs("git::https://example.com/us.git//r?ref=v1", "{ v = 1 }")}, "r:=?"},
		"a parent file is no unit": {files{"terragrunt.hcl": runs("../r", "{ v = 1 }"), "a/terragrunt.hcl": "include { path = find_in_parent_folders() }"}, "r:a=1"},
	} {
		t.Run(name, func(t *testing.T) {
			equal(t, valuesOfV(t, files{"r/main.tf": varV}.with(test.files), roots.Options{}), test.want)
		})
	}
}

func TestEnvironmentsFromSettings(t *testing.T) {
	f := files{"r/main.tf": varV, "r/guess.tfvars": "v = 0", "r/a.tfvars": "v = 1", "vars/b.tfvars": "v = 2"}
	opts := roots.Options{Environments: map[string][]string{"r/": {"a.tfvars", "vars/b.tfvars", "missing.tfvars"}}}
	equal(t, valuesOfV(t, f, opts), "r:a=1 r:b=2 r:missing=?")
}

func TestInputsAreReadAgainFromAnOverlay(t *testing.T) {
	tree := files{"main.tf": varV, "prod.tfvars": "v = 1"}.open(t)
	fixed := roots.Find(t.Context(), tree, roots.Options{}).On(tree.With(map[string][]byte{"prod.tfvars": []byte("v = 2")}))
	equal(t, fixed.Root(".").Environments[0].Inputs.Variables["v"].String(), "2")
}

func TestUnitOfARegistryModule(t *testing.T) {
	tree := files{"eks/terragrunt.hcl": runs("tfr:///terraform-aws-modules/eks/aws?version=21.1.0", "{\n  name = \"a\"\n}")}.open(t)
	env := roots.Find(t.Context(), tree, roots.Options{}).Root("eks").Environments[0]
	call := eval.Load(t.Context(), tree, "eks", env.Inputs).Calls()[0]
	version, _ := call.Version()
	equal(t, call.Source.Package, "terraform-aws-modules/eks/aws")
	equal(t, version.AtLeast("21.1") && version.Below("21.2"), true)
	equal(t, call.Args.Get("name").Site().Range.String(), "eks/terragrunt.hcl:3,10-13")
	equal(t, call.Args.Get("vpc_id").Unset(), true)
}
