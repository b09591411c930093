package edit

import (
	"testing"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"

	"github.com/ekscheck/ekscheck/internal/terraform"
)

func FuzzQuote(f *testing.F) {
	for _, s := range []string{"", `a"b\c`, "${a} %{if}", "$${a}", "$$${", "%%{a}", "$", "a\r\n\t\x00\x7f", "é\u202e😀", "${~a}", "$%{"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		expr, err := terraform.ParseExpression([]byte(Quote(s)), "")
		if got, _ := terraform.StringLiteral(expr); utf8.ValidString(s) && (err != nil || got != cty.NormalizeString(s)) {
			t.Fatalf("%s reads as %q, %v", Quote(s), got, err)
		}
	})
}

func TestCodeOf(t *testing.T) {
	f := load(t, `
module "c" {
  source = "./c"
  id     = y.b["k"].id
  name   = "n${1}"
}
resource "y" "b" { for_each = { k = 1 } }
-- c/main.tf --
variable "id" {}
variable "name" {}
variable "secret" {
  default   = "s"
  sensitive = true
}
resource "z" "c" {}
resource "x" "a" {
  for_each = { k = z.c.id }
  id       = var.id
  name     = var.name
  each     = each.value
  computed = "${each.value}-x"
  secret   = var.secret
}
`)
	for argument, want := range map[string][2]string{
		"id":       {"var.id", `y.b["k"].id`},
		"name":     {"var.name", `"n${1}"`},
		"each":     {"z.c.id", ""},
		"computed": {},
		"secret":   {},
		"absent":   {},
	} {
		child, ok := CodeOf(f.get(argument), f.Module)
		root, _ := CodeOf(f.get(argument), f.config.Root)
		if got := [2]string{child, root}; got != want || ok != (child != "") {
			t.Errorf("%s: got %q, %v; want %q", argument, got, ok, want)
		}
	}
}

func TestFreeName(t *testing.T) {
	f := load(t, x(`a = 1`)+`resource "x" "a_2" {}`)
	for wanted, want := range map[string]string{"a": "a_3", "b": "b", "1 a/b": "_1_a_b"} {
		if got := FreeName(f.Module, "x", wanted); got != want {
			t.Errorf("%s: got %s, want %s", wanted, got, want)
		}
	}
}
