package terragrunt_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/eval/evaltest"
	"github.com/ekscheck/ekscheck/internal/terragrunt"
	"github.com/ekscheck/ekscheck/internal/value"
)

const around = `
-- live/root.hcl --
locals {
  env = read_terragrunt_config(find_in_parent_folders("env.hcl"))
}
inputs = {
  tags = { key = path_relative_to_include() }
  zone = local.env.locals.zone
}
-- live/prod/env.hcl --
locals { zone = basename(get_terragrunt_dir()) }
-- live/prod/eks/values.yaml --
size: 3
-- live/prod.tfvars --
size = 4
-- modules/eks/main.tf --
-- live/prod/eks/terragrunt.hcl --
`

func read(t *testing.T, unit string) *terragrunt.Unit {
	t.Helper()
	return terragrunt.Read(t.Context(), evaltest.Tree(t, around+unit), "live/prod/eks/terragrunt.hcl")
}

func show(v value.Value) string {
	if text, known := v.Text(); known {
		return text
	}
	if v.Kind() != value.Map {
		return "?"
	}
	var entries []string
	for _, entry := range v.Entries() {
		entries = append(entries, show(entry.Key)+":"+show(entry.Value))
	}
	return "{" + strings.Join(entries, ",") + "}"
}

func TestInputs(t *testing.T) {
	include := func(settings string) string {
		return "include \"root\" {\n  path = find_in_parent_folders(\"root.hcl\")\n  " + settings + "\n}\n"
	}
	for unit, want := range map[string]string{
		include(""): "tags={key:prod/eks} zone=prod",
		include("") + `inputs = { tags = { a = 1 }, zone = null }`:                                      "tags={a:1}",
		include(`merge_strategy = "deep"`) + `inputs = { tags = { a = 1 } }`:                            "tags={a:1,key:prod/eks} zone=prod",
		include(`merge_strategy = "no_merge"`) + `inputs = { a = include.root.locals.env.locals }`:      "a={zone:prod}",
		include(`merge_strategy = "no_merge"`) + `inputs = { a = path_relative_from_include() }`:        "a=../..",
		include("") + `inputs = merge({ a = 1 }, jsondecode(run_cmd("x")), { b = 2 })`:                  "b=2 ...",
		"include { path = find_in_parent_folders(\"absent.hcl\") }\ninputs = { a = 1 }":                 "a=1 ...",
		`inputs = { a = dependency.vpc.outputs.id, b = get_env("B", "b") }`:                             "a=? b=?",
		`inputs = yamldecode(file("values.yaml"))`:                                                      "size=3",
		`inputs = yamldecode(file("${get_terragrunt_dir()}/values.yaml"))`:                              "size=3",
		`inputs = jsondecode(read_tfvars_file("${get_repo_root()}/live/prod.tfvars"))`:                  "size=4",
		`inputs = read_terragrunt_config("absent.hcl", { inputs = { a = 1 } }).inputs`:                  "a=1",
		`inputs = { a = regex("live/([^/]+)", get_terragrunt_dir())[0], b = get_terragrunt_dir() }`:     "a=prod b=?",
		`inputs = { a = basename(get_repo_root()), b = file("/etc/passwd") }`:                           "a=? b=?",
		`inputs = read_terragrunt_config("terragrunt.hcl").inputs`:                                      "...",
		"locals {\n  a = local.b\n  b = local.a\n  c = local\n}\ninputs = { a = local.a, c = local.c }": "a=? c=?",
	} {
		u := read(t, unit)
		var got []string
		for _, name := range slices.Sorted(maps.Keys(u.Inputs)) {
			got = append(got, name+"="+show(u.Inputs[name]))
		}
		if u.Open {
			got = append(got, "...")
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s\ngot %q, want %q", unit, got, want)
		}
	}
}

func TestSource(t *testing.T) {
	for source, want := range map[string]string{
		`"../../..//modules/eks"`:          "modules/eks",
		`"${get_repo_root()}/modules/eks"`: "modules/eks",
		`"${get_path_to_repo_root()}//modules/${basename(get_terragrunt_dir())}"`:      "modules/eks",
		`get_env("CI") == "1" ? "git::https://example.com/x" : "../../../modules/eks"`: "modules/eks",
		`"../../../../outside"`: "",
		`"/etc"`:                "",
	} {
		if got := read(t, "terraform { source = "+source+" }").Source.Dir; got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestExtraArguments(t *testing.T) {
	for settings, want := range map[string]string{
		`arguments = ["-lock-timeout=${get_env("T")}", "-var-file=a.tfvars"]`: "[live/prod/eks/a.tfvars] false",
		`optional_var_files = ["absent.tfvars", "../../prod.tfvars"]`:         "[live/prod.tfvars] false",
		`required_var_files = ["${get_env("E")}.tfvars"]`:                     "[] true",
		`arguments = ["-var", "a=1"]`:                                         "[] true",
		`env_vars = { TF_VAR_a = 1 }`:                                         "[] true",
	} {
		u := read(t, "terraform {\n  extra_arguments \"x\" { "+settings+" }\n}")
		if got := fmt.Sprint(u.VarFiles, u.Overridden); got != want {
			t.Errorf("%s: got %s, want %s", settings, got, want)
		}
	}
}

func TestGenerates(t *testing.T) {
	if !read(t, `generate "provider" {}`).Generates || read(t, "inputs = {}").Generates {
		t.Error("only a unit with a generate block writes configuration")
	}
}
