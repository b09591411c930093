package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/eval/evaltest"
	"github.com/ekscheck/ekscheck/internal/value"
)

const unknowns = `
variable "any" {}
variable "s" { type = string }
variable "list" { type = list(string) }
variable "secret" {
  default   = "hunter2"
  sensitive = true
}
resource "aws_iam_role" "a" {}
resource "aws_iam_role" "b" {}
resource "aws_eks_cluster" "c" {}
data "aws_availability_zones" "z" {}
data "terraform_remote_state" "r" {}
module "child" {
  source = "./child"
  name   = var.any
}
locals {
  arn    = aws_iam_role.a.arn
  issuer = aws_eks_cluster.c.identity[0].oidc[0].issuer
  result = %s
}
-- child/main.tf --
variable "name" { default = "fallback" }
output "name" { value = var.name }
-- values.yaml --
role: ${role}
`

func evaluate(t *testing.T, expr string) value.Value {
	t.Helper()
	return evaltest.Load(t, fmt.Sprintf(unknowns, expr)).Root.Local("result")
}

// describe writes a value with ? for an unknown, and ~ before a collection of unknown order and size.
func describe(v value.Value) string {
	switch {
	case v.Opaque():
		return "?"
	case v.Kind() == value.Text:
		return fmt.Sprintf("%q", v.Outline("?"))
	case v.Unset() || v.Kind().Primitive():
		return v.String()
	}
	var members []string
	for _, entry := range v.Entries() {
		if member := describe(entry.Value); v.Kind() == value.Map {
			members = append(members, entry.Key.Outline("?")+"="+member)
		} else {
			members = append(members, member)
		}
	}
	if v.Loose() {
		return fmt.Sprint("~", members)
	}
	return fmt.Sprint(members)
}

func expectAll(t *testing.T, groups map[string]map[string]string) {
	t.Helper()
	for name, cases := range groups {
		t.Run(name, func(t *testing.T) {
			for expr, want := range cases {
				if got := describe(evaluate(t, expr)); got != want {
					t.Errorf("%s\n\tis %s, want %s", expr, got, want)
				}
			}
		})
	}
}

func TestTraps(t *testing.T) {
	expectAll(t, map[string]map[string]string{
		"equality on a hole": {
			`local.arn == aws_iam_role.a.arn`:       `true`,
			`local.arn == aws_iam_role.b.arn`:       `?`,
			`local.arn != "none"`:                   `true`,
			`"a-${var.s}" == "b-${var.s}"`:          `false`,
			`var.s == "a"`:                          `?`,
			`contains([var.s, "a"], "a")`:           `true`,
			`contains([var.s], "a")`:                `?`,
			`contains([local.arn], "a")`:            `false`,
			`contains(["a", local.arn], local.arn)`: `true`,
		},
		"functions that read a hole": {
			`[length("a${var.s}"), split(":", local.arn), substr(local.arn, 0, 9), regex("a", local.arn)]`: `[? ? ? ?]`,
			`[upper("a${var.s}"), md5(local.arn), var.any + 1, sort([var.s, "a"])[0]]`:                     `[? ? ? ?]`,
			`length([var.s, local.arn])`: `2`,
		},
		"replace and trimprefix": {
			`replace("${local.issuer}:sub", "https://", "")`:                                      `"?:sub"`,
			`replace("${local.issuer}://", "https://", "")`:                                       `?`,
			`replace("https://${var.s}", "https://", "")`:                                         `?`,
			`replace(local.issuer, "/", "-")`:                                                     `?`,
			`trimprefix("https://${var.s}:sub", "https://")`:                                      `"?:sub"`,
			`trimprefix("http${var.s}:sub", "https://")`:                                          `?`,
			`replace("${local.issuer}:a", "/^https:///", "")`:                                     `"?:a"`,
			`replace("${local.issuer}:a", "/https:\\/\\//", "")`:                                  `"?:a"`,
			`replace(local.issuer, "/(^https?://)/", "") == trimprefix(local.issuer, "https://")`: `true`,
		},
		"base64 of partial text": {
			`base64encode("a ${var.s}")`:               `?`,
			`base64decode(base64encode("a ${var.s}"))`: `"a ?"`,
		},
		"unknown conditions": {
			`var.any ? 1 : 2`:                             `?`,
			`[for x in [1, 2] : x if var.any]`:            `?`,
			`[false && var.any, true || var.any]`:         `[false true]`,
			`[true && var.any, false || var.any]`:         `[? ?]`,
			`"a%{if var.any}b%{endif}"`:                   `"a?"`,
			`[for x in toset([var.s, "a"]) : x if false]`: `[]`,
		},
		"known conditions": {
			`true ? "a" : [][0]`:           `"a"`,
			`(true ? 1 : "a") == "1"`:      `true`,
			`(true ? ["a"] : []) == ["a"]`: `?`,
			`can(true ? ["a"] : "b")`:      `?`,
		},
		"try and can": {
			`try({}.a, "fallback")`:                                                                       `"fallback"`,
			`try([var.any, "a"], [])`:                                                                     `[? "a"]`,
			`try(merge({a = var.any}, {}), {})`:                                                           `[a=?]`,
			`try(aws_eks_cluster.c.identity[0].oidc[0].issuer, null)`:                                     `"https://?"`,
			`try(aws_eks_cluster.c.identity[1].oidc[0].issuer, "fallback")`:                               `"fallback"`,
			`try(aws_eks_cluster.c.outpost_config[0].outpost_arns, "fallback")`:                           `?`,
			`flatten(concat(aws_eks_cluster.c[*].identity[*].oidc.0.issuer, [""]))`:                       `["https://?" ""]`,
			`one(aws_eks_cluster.c.vpc_config).vpc_id == try(aws_eks_cluster.c.vpc_config[0].vpc_id, "")`: `true`,
			`try(var.any.a, "fallback")`:                                                                  `?`,
			`try(nosuchfunction(), "fallback")`:                                                           `?`,
			`try(file("absent"), "fallback")`:                                                             `?`,
			`try(indent(9999999, "\n"), "a")`:                                                             `?`,
			`[can({}.a), can(local.arn), can(var.any.a), can(cidrhost(local.arn, 1))]`:                    `[false true ? ?]`,
		},
		"emptiness of a hole": {
			`[coalesce(var.s, "a"), coalesce("", local.arn, "a")]`: `[? "arn:?"]`,
			`[compact([local.arn, ""]), compact([var.s])]`:         `[["arn:?"] ?]`,
			`compact([var.s, "a"])`:                                `~[? "a"]`,
			`[var.s != null, local.arn != null]`:                   `[? true]`,
		},
		"keys with holes": {
			`{"${var.s}:sub" = 1}`:                `[?:sub=1]`,
			`{a = 1, (var.s) = 2}["a"]`:           `?`,
			`{a = 1, "${var.s}:sub" = 2}["a"]`:    `1`,
			`lookup({(var.s) = 1}, "a", 2)`:       `?`,
			`merge({a = 1}, var.any)`:             `?`,
			`values({a = 1, (var.s) = 2})`:        `~[? 2]`,
			`[for v in {a = 1, (var.s) = 2} : v]`: `~[? 2]`,
		},
		"sets with holes": {
			`toset(["a", var.s])`:                   `~["a" ?]`,
			`length(toset(["a", var.s]))`:           `?`,
			`[for x in toset(["a", var.s]) : x][0]`: `?`,
			`join(",", keys({a = 1, (var.s) = 2}))`: `?`,
			`length(distinct(concat(["a"], var.list))) == length(concat(["a"], var.list))`: `?`,
			`length(toset(var.list)) == length(var.list)`:                                  `?`,
		},
		"holes in documents": {
			`jsondecode("{\"a\": \"${local.arn}\"}").a == local.arn`:      `true`,
			`yamldecode("a: ${local.arn}").a == local.arn`:                `true`,
			`jsondecode("{\"a\": ${var.s}, \"b\": 1}")`:                   `[a=? b=1]`,
			`jsondecode("{\"a\": ${var.s}}").a.b`:                         `?`,
			`try(jsondecode("{${var.s}}"), "fallback")`:                   `?`,
			`yamldecode(templatefile("values.yaml", {role = local.arn}))`: `[role="arn:?"]`,
		},
		"values from outside": {
			`[var.any, data.terraform_remote_state.r.outputs.a, terraform.workspace, timestamp(), provider::aws::f()]`: `[? ? ? ? ?]`,
			`uuid() == uuid()`:  `?`,
			`module.child.name`: `?`,
		},
	})
}

func TestPartlyKnownArguments(t *testing.T) {
	expectAll(t, map[string]map[string]string{
		"lists": {
			`slice(data.aws_availability_zones.z.names, 0, 3)`:                           `[? ? ?]`,
			`slice(var.list, 1, 2)[0] == var.list[1]`:                                    `true`,
			`[element(var.list, 0) == var.list[0], element(var.list, 1) == var.list[1]]`: `[true ?]`,
			`concat(["a"], var.list)`:                                                    `~["a" ?]`,
			`concat(var.list, var.list)`:                                                 `?`,
			`flatten([[local.arn], "a", [var.s]])`:                                       `["arn:?" "a" ?]`,
			`distinct([local.arn, "a", local.arn])`:                                      `["arn:?" "a"]`,
			`cidrsubnets(var.s, 4, 4)`:                                                   `[? ?]`,
			`length(toset([{a = 1}, {a = 2}]))`:                                          `2`,
		},
		"maps": {
			`merge({a = var.s, b = 1}, null, {b = 2})`:  `[a=? b=2]`,
			`lookup(aws_iam_role.a, "arn", "none")`:     `"arn:?"`,
			`lookup(var.any, "a", "none") == var.any.a`: `?`,
			`lookup({a = var.s}, "a", "none") == var.s`: `true`,
			`zipmap(["a"], [local.arn])`:                `[a="arn:?"]`,
		},
		"text": {
			`format("%s:%03d:%s", var.s, 7, "sub")`:                            `"?:007:sub"`,
			`formatlist("%s/%s", local.arn, ["a"])`:                            `["arn:?/a"]`,
			`join(",", ["a", var.s])`:                                          `"a,?"`,
			`jsonencode({a = local.arn, b = [var.any]})`:                       `"{\"a\":\"arn:?\",\"b\":[?]}"`,
			`[trimspace(" a${var.s}b\n"), chomp("a${var.s}\n")]`:               `["a?b" ?]`,
			`indent(2, "a: ${local.arn}\nb: 1")`:                               `"a: arn:?\n  b: 1"`,
			`yamldecode("a:\n  ${indent(2, yamlencode({b = var.s, c = 1}))}")`: `[a=[b=? c=1]]`,
			`yamldecode("a: ${base64encode("x\n${var.s}")}\nb: 1")`:            `[a=? b=1]`,
		},
	})
}

func TestUnknownsKeepTheirReferences(t *testing.T) {
	for _, expr := range []string{`upper(local.arn)`, `split("/", local.arn)[1]`, `base64gzip(yamlencode([local.arn]))`, `try(var.any.a, local.arn)`} {
		if got := fmt.Sprint(evaluate(t, expr).Mentions()); !strings.Contains(got, "aws_iam_role.a.arn") {
			t.Errorf("%s mentions %s", expr, got)
		}
	}
}

func TestUnknownRepetitionMayExist(t *testing.T) {
	config := evaltest.Load(t, `
variable "any" {}
resource "queue" "counted" { count = var.any }
resource "queue" "each" { for_each = var.any }
resource "queue" "none" { for_each = false ? toset(["a"]) : [] }
resource "queue" "keyed" { for_each = { (var.any) = 1 } }
`)
	objects := config.Objects("queue")
	if len(objects) != 3 {
		t.Fatalf("%d objects", len(objects))
	}
	for _, o := range objects {
		if o.Exists != value.Maybe {
			t.Errorf("%s exists: %s", o.Address(), o.Exists)
		}
	}
}

func TestSecretsAreNeverPrinted(t *testing.T) {
	for _, expr := range []string{
		`"a${var.secret}"`, `upper(var.secret)`, `split("t", var.secret)`, `join(",", ["a", var.secret])`, `[var.secret]`,
		`jsonencode({a = var.secret})`, `yamlencode([var.secret])`, `format("%q", var.secret)`, `formatlist("%v", [[var.secret]])`,
		`yamldecode("a: x${var.secret}").a`, `keys({(var.secret) = 1})`, `tonumber(var.secret)`, `{}[var.secret]`,
		`replace("a", "a", var.secret)`, `jsondecode(join("", ["\"", var.secret, "\""]))`, `sensitive("hunter2")`,
		`templatestring("$${a}!", {a = var.secret})`, `templatestring(var.secret, {})`, `tolist([sensitive(22), "a"])`,
	} {
		v := evaluate(t, expr)
		if printed := strings.ToLower(v.String() + v.Reason()); strings.Contains(printed, "hun") || strings.Contains(printed, "22") {
			t.Errorf("%s prints %s", expr, printed)
		}
	}
}
