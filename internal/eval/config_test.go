package eval_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/eval/evaltest"
	"github.com/ekscheck/ekscheck/internal/value"
)

const modules = `
variable "open" {}
variable "size" {
  type    = object({ min = optional(number, 3), name = string })
  default = { name = 7, extra = true }
}
provider "aws" { region = "eu-west-1" }
provider "aws" {
  alias  = "west"
  region = "us-west-2"
}
resource "aws_eks_cluster" "main" {
  name = "shop"
  dynamic "encryption_config" {
    for_each = var.open
    content {}
  }
  dynamic "vpc_config" {
    for_each = ["a"]
    content { subnet_ids = [vpc_config.value] }
  }
  lifecycle { ignore_changes = [tags["owner"], version] }
}
resource "aws_iam_openid_connect_provider" "main" { url = aws_eks_cluster.main.identity[0].oidc[0].issuer }
resource "aws_sqs_queue" "maybe" { count = var.open }
resource "aws_sqs_queue" "off" { count = 0 }
module "role" {
  source    = "./role"
  for_each  = { a = 1, b = 2 }
  name      = "${aws_eks_cluster.main.id}-${each.key}"
  providers = { aws = aws.west }
}
module "vpc" {
  source          = "terraform-aws-modules/vpc/aws"
  private_subnets = ["10.0.0.0/24", "10.0.1.0/24"]
}
resource "aws_eks_addon" "ebs" {
  role    = module.role["a"].arn
  subnets = module.vpc.private_subnets
}
moved {
  from = module.old
  to   = module.role["a"]
}
locals {
  role     = module.role["b"].name
  size     = var.size
  subject  = "${aws_iam_openid_connect_provider.main.url}:sub"
  subnet   = module.vpc.private_subnets[1]
  absent   = try(aws_sqs_queue.off[0].arn, "none")
  doubtful = try(var.open.key, "none")
  cycle    = local.cycle
  region   = module.role["a"].region
}
-- role/main.tf --
variable "name" { type = string }
data "aws_region" "here" {}
resource "aws_iam_role" "this" { name = var.name }
resource "aws_iam_policy" "other" {}
output "arn" { value = aws_iam_role.this.arn }
output "name" { value = aws_iam_role.this.name }
output "region" { value = data.aws_region.here.name }
`

func TestLocals(t *testing.T) {
	config := evaltest.Load(t, modules)
	for name, want := range map[string]string{
		"role":     "shop-b",
		"size":     "{min = 3, name = 7}",
		"subject":  "${aws_iam_openid_connect_provider.main.url}:sub",
		"subnet":   "${module.vpc.private_subnets.1}",
		"absent":   "none",
		"doubtful": "${…}",
		"cycle":    "${local.cycle}",
		"region":   "us-west-2",
	} {
		if got := config.Root.Local(name).String(); got != want {
			t.Errorf("local.%s = %s, want %s", name, got, want)
		}
	}
}

func TestInstances(t *testing.T) {
	var got []string
	for _, o := range evaltest.Load(t, modules).Objects("aws_sqs_queue", "aws_iam_role") {
		got = append(got, fmt.Sprint(o.Address(), " ", o.Exists))
	}
	want := []string{"aws_sqs_queue.maybe[*] maybe", `module.role["a"].aws_iam_role.this yes`, `module.role["b"].aws_iam_role.this yes`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBlocksAndGaps(t *testing.T) {
	cluster := evaltest.Load(t, modules).Objects("aws_eks_cluster")[0]
	if got := cluster.Args.Block("vpc_config").Get("subnet_ids").String(); got != "[a]" {
		t.Errorf("subnet_ids = %s", got)
	}
	if got := cluster.Args.Block("encryption_config").IsSet(); got != value.Maybe {
		t.Errorf("a dynamic block over an unknown is set: %s", got)
	}
	gap := cluster.Args.Block("access_config").Get("authentication_mode").Site().Gap
	if gap.Key != "authentication_mode" || !gap.In.Site().Gap.Block {
		t.Errorf("gap = %+v", gap)
	}
	if !cluster.Ignores("tags.owner") || !cluster.Ignores("version") || cluster.Ignores("tags") {
		t.Error("ignore_changes is misread")
	}
}

func TestOriginCrossesModules(t *testing.T) {
	role := evaltest.Load(t, modules).Objects("aws_iam_role")[0]
	name := role.Args.Get("name")
	if got := name.Site().Source(); got != "var.name" {
		t.Errorf("site = %s", got)
	}
	if got := name.Origin().Source(); got != `"${aws_eks_cluster.main.id}-${each.key}"` {
		t.Errorf("origin = %s", got)
	}
}

func TestReadsOnlyWhatAnOutputReads(t *testing.T) {
	var got []string
	for _, d := range evaltest.Load(t, modules).Objects("aws_eks_addon")[0].Reads() {
		got = append(got, d.Object.Address()+" "+d.Output)
	}
	want := []string{`module.role["a"].aws_iam_role.this `, `module.role["b"].aws_iam_role.this `, "module.vpc private_subnets", "provider.aws "}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMoved(t *testing.T) {
	config := evaltest.Load(t, modules)
	moved := config.Moved("module.old.aws_iam_role.this")
	if moved != `module.role["a"].aws_iam_role.this` || !config.Adopts(moved) || config.Adopts(`module.role["b"].aws_iam_role.this`) {
		t.Errorf("moved to %s", moved)
	}
	if got := eval.WithoutKeys(`module.a["x]"].b.c[0]`); got != "module.a.b.c" {
		t.Errorf("without keys: %s", got)
	}
}

func TestChecksumOfALocalCostsNothing(t *testing.T) {
	config := evaltest.Load(t, `
locals {
  huge     = [for a in range(1000) : [for b in range(1000) : [a, b]]]
  checksum = sha256(jsonencode(local.huge))
}`)
	if got := config.Root.Local("checksum"); got.Type() != value.Text || got.Known() || len(config.Limits()) > 0 {
		t.Errorf("checksum = %s, limits = %v", got, config.Limits())
	}
}

func TestBranchesOfDifferentShapesHaveOneMemberType(t *testing.T) {
	config := evaltest.Load(t, `
locals {
  unlike = (true ? { on = "true", target = 1 } : {}).target
  alike  = (true ? { on = "true", target = 1 } : { on = "false", target = 0 }).target
}`)
	if unlike, alike := config.Root.Local("unlike").Kind(), config.Root.Local("alike").Kind(); unlike != value.Text || alike != value.Number {
		t.Errorf("got a %s and a %s, want a string and a number", unlike, alike)
	}
}

func TestEnabled(t *testing.T) {
	config := evaltest.Load(t, `
variable "on" {}
resource "x" "off" {
  lifecycle { enabled = false }
}
resource "x" "on" {
  lifecycle { enabled = true }
}
resource "x" "maybe" {
  lifecycle { enabled = var.on }
}
locals { id = try(x.off.id, "none") }
`)
	var got []string
	for _, o := range config.Objects("x") {
		got = append(got, fmt.Sprint(o.Address(), " ", o.Exists))
	}
	if want := []string{"x.on yes", "x.maybe maybe"}; !slices.Equal(got, want) || config.Root.Local("id").Is("none") != value.Yes {
		t.Errorf("got %q and %s, want %q and none", got, config.Root.Local("id"), want)
	}
}
