package terraform

import (
	"fmt"
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// outline lists the string arguments of a body, and its blocks.
func outline(body *hclsyntax.Body) []string {
	var lines []string
	for _, argument := range Arguments(body) {
		text, _ := StringLiteral(argument.Expr)
		lines = append(lines, argument.Name+"="+text)
	}
	for _, block := range body.Blocks {
		lines = append(lines, fmt.Sprint(block.Type, outline(block.Body)))
	}
	return lines
}

func TestOverrideFiles(t *testing.T) {
	m := files{
		"main.tf": `
terraform {
  backend "s3" { key = "old" }
  required_providers {
    aws  = { version = "~> 5.0" }
    helm = "2.0.0"
  }
}
locals { l = "old" }
module "m" { source = "./old" }
resource "t" "n" {
  a = "kept"
  b = "old"
  kept {}
  dynamic "rule" {}
  lifecycle { x = "kept" }
}`,
		"a_override.tf": `
terraform {
  cloud {}
  required_providers { aws = { version = "~> 6.0" } }
}
locals { l = "new" }
module "m" { source = "./new" }
resource "t" "n" {
  b = "new"
  rule {}
  lifecycle { y = "new" }
}`,
	}.open(t).Module(".")
	equal(t, "resource", outline(m.Resources[0].Body), []string{"b=new", "a=kept", "kept[]", "lifecycle[y=new x=kept]", "rule[]"})
	equal(t, "the parsed file", outline(m.Files[0].Body.Blocks[3].Body), []string{"a=kept", "b=old", "kept[]", "dynamic[]", "lifecycle[x=kept]"})
	equal(t, "local", m.Locals["l"].SrcRange.Filename, "a_override.tf")
	equal(t, "source", m.Calls[0].Source.Dir, "new")
	equal(t, "backend", m.backend().Type, "cloud")
	equal(t, "requirements", describe(m.Requirements), []string{"helm hashicorp/helm 2.0.0", "aws hashicorp/aws ~> 6.0"})
}

func describe(r Requirements) []string {
	var lines []string
	for _, p := range r.Providers {
		lines = append(lines, p.Name+" "+p.Source+" "+p.Constraint.Text)
	}
	return lines
}

func TestWhichFilesMakeAModule(t *testing.T) {
	tree := files{"a.tf": "", "a.tofu": "", "a.tf.json": "{}", "b.tf": "", ".c.tf": "", "d.tf~": "", "#e.tf#": "", "docs/f.md": ""}.open(t)
	var names []string
	for _, file := range tree.Module(".").Files {
		names = append(names, file.Path)
	}
	equal(t, "files", names, []string{"a.tf.json", "a.tofu", "b.tf"})
	equal(t, "no module", tree.Module("docs") == nil && tree.Module("../up") == nil, true)
}

func TestBlocksThatTerraformRefuses(t *testing.T) {
	m := files{"main.tf": "resource \"t\" {}\nprovider {}\nmodule {}\ndata \"t\" \"n\" {}\ndata \"t\" \"n\" {}\nresource \"t\" \"n\" {}"}.open(t).Module(".")
	equal(t, "counts", []int{len(m.Resources), len(m.Providers), len(m.Calls)}, []int{2, 0, 0})
	equal(t, "incomplete", m.Incomplete, true)
}

func TestRequirementsAndLock(t *testing.T) {
	tree := files{
		"main.tf": `
terraform {
  required_version = ">= 1.5"
  required_providers {
    kubectl = { "source" = "registry.terraform.io/Alekc/kubectl" }
  }
}
provider "kubectl" { version = "< 3" }`,
		LockFile: `provider "registry.opentofu.org/hashicorp/aws" { version = "6.28.0" }`,
	}.open(t)
	r := tree.Module(".").Requirements
	equal(t, "providers", describe(r), []string{"kubectl alekc/kubectl ", "kubectl alekc/kubectl < 3"})
	equal(t, "terraform", r.Terraform[0].Range.AtLeast("1.5"), true)
	locked := tree.Lock(".")[0]
	equal(t, "lock", locked.Source+" "+locked.Version.String(), "hashicorp/aws 6.28.0")
}

func TestParseSource(t *testing.T) {
	const eks, repo = "terraform-aws-modules/eks/aws", "terraform-aws-modules/terraform-aws-eks"
	for text, want := range map[string]Source{
		"../lib//eks/":                 {Dir: "lib/eks"},
		`..\lib`:                       {Dir: "lib"},
		"..":                           {Dir: "."},
		eks:                            {Package: eks},
		"Registry.Terraform.io/" + eks: {Package: eks},
		eks + "//modules/karpenter/":   {Package: eks, Subdir: "modules/karpenter"},
		"app.terraform.io/" + eks:      {},
		"tfr:///" + eks + "//modules/x?version=20.1.0":           {Package: eks, Subdir: "modules/x", Version: "20.1.0"},
		"tfr://registry.terraform.io/" + eks + "//.":             {Package: eks},
		"github.com/" + repo + "?ref=v20.1.0":                    {Package: eks, Git: true, Ref: "v20.1.0"},
		"github.com/" + repo + "/modules/x":                      {Package: eks, Git: true, Subdir: "modules/x"},
		"git@github.com:" + repo + ".git//modules/x?ref=v1":      {Package: eks, Git: true, Ref: "v1", Subdir: "modules/x"},
		"git::https://github.com/" + repo + ".git?depth=1&ref=v": {Package: eks, Git: true, Ref: "v"},
		"git::ssh://git@github.com/" + repo + "?ref=v1//x":       {Package: eks, Git: true, Ref: "v1", Subdir: "x"},
		"git::https://example.com/" + repo + ".git":              {Git: true},
		"s3::https://example.com/eks.zip":                        {},
	} {
		want.Text = text
		equal(t, text, ParseSource("root", text), want)
	}
}
