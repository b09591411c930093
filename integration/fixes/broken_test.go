//go:build integration

package fixes

import (
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/ruletest"
)

const sound = `variable "replicas" {
  type = number
}

module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "~> 21.0"

  name                    = "shop"
  eks_managed_node_groups = { web = { min_size = 1 } }
}

resource "helm_release" "app" {
  name  = module.eks.eks_managed_node_groups["web"].iam_role_name
  chart = "app"
}
`

// These fixes go through one batch, where each kind of error could hide another.
func TestBrokenFixesAreCaught(t *testing.T) {
	t.Parallel()
	edit := func(old, with string) ruletest.Files {
		return ruletest.Files{"main.tf": strings.Replace(sound, old, with, 1)}
	}
	incomplete := edit(`chart = "app"`, "")
	unloadable := edit("name     ", "cluster_name")
	tests := map[string]struct {
		before, fix ruletest.Files
		want        outcome
		reason      string
	}{
		"sound":             {nil, edit(`"shop"`, `"store"`), valid, ""},
		"syntax":            {nil, edit(`"shop"`, `"shop`), broken, "Invalid multi-line string"},
		"declared-twice":    {nil, ruletest.Files{"more.tf": `variable "replicas" {}`}, broken, "Duplicate variable"},
		"old-module-input":  {nil, edit("name     ", "cluster_name"), broken, "cluster_name"},
		"input-type":        {nil, edit("min_size = 1", `min_size = "one"`), broken, "a number is required"},
		"module-output":     {nil, edit("eks.eks_managed_node_groups", "eks.node_groups"), broken, "node_groups"},
		"old-helm-syntax":   {nil, edit(`chart = "app"`, "chart = \"app\"\nset {}"), broken, "Unsupported block type"},
		"variable-file":     {nil, ruletest.Files{"terraform.tfvars": `replicas = "two"`}, broken, "a number is required"},
		"cycle":             {nil, edit(`"shop"`, "helm_release.app.name\ndepends_on = [helm_release.app]"), broken, "Cycle"},
		"no-such-submodule": {nil, edit("eks/aws", "eks/aws//modules/aws-auth"), broken, "no release"},
		"provider-conflict": {nil, ruletest.Files{"aws.tf": `provider "aws" { version = "~> 5.0" }`}, broken, "contradict"},
		"same-error":        {incomplete, incomplete, noWorse, "chart"},
		"one-more-error":    {incomplete, edit(`chart = "app"`, "wrong = 1"), broken, "wrong"},
		"hidden-error":      {unloadable, unloadable.With(ruletest.Files{"more.tf": `resource "helm_release" "b" {}`}), unseen, "cluster_name"},
		"unknown-module":    {nil, edit("terraform-aws-modules", "example"), unseen, "no facts"},
	}
	var variants []*ruletest.Variant
	for name, test := range tests {
		files := ruletest.Files{"main.tf": sound}.With(test.before)
		variants = append(variants, &ruletest.Variant{Case: &ruletest.Case{Name: "broken"}, Name: name, Files: files, Fixed: test.fix})
	}
	judgements := judge(t, variants)
	for _, v := range variants {
		if got, test := judgements[nameOf(v)], tests[v.Name]; got.outcome != test.want || !strings.Contains(got.reason, test.reason) {
			t.Errorf("%s: got %s: %s\nwant %s, about %q", v.Name, got.outcome, got.reason, test.want, test.reason)
		}
	}
}
