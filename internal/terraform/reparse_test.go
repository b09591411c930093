package terraform

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const everyConstruct = `resource "x" "é" {
  a = [1, -var.n + 2, !true ? null : f(local.a[0].b, var.c[var.d]...)]
  b = { k = "${var.a}", ("q") : "é${var.b}%{if c}d%{else}e%{endif}%{for x in y}${x}%{endfor}" }
  c = [for k, v in x.y[*].z[*].w : v.*.id if k != ""]
  d = { for v in (var.l)[0].m : v => v... }
  one { line = provider::p::f() }
  h = <<-E
    text ${x}
  E
}
`

func TestReparseIsParse(t *testing.T) {
	pieces := []string{everyConstruct, "locals {}\n", "# é\n", "\n", "/* c */ moved {\n}\n", "b {\n  a = 1\n} # c\n"}
	insertions := append([]string{"", "\n", " ", "é", "z = 1\n", "/*", "*/", "#", "}", `"`, "h = <<E\n", "\ufeff"}, pieces...)
	random, shortcuts := rand.New(rand.NewPCG(1, 2)), 0
	for range 600 {
		before := []string{"", "\ufeff"}[random.IntN(2)]
		for range 2 + random.IntN(5) {
			before += pieces[random.IntN(len(pieces))]
		}
		before = strings.ReplaceAll(before, "\n", []string{"\n", "\r\n"}[random.IntN(2)])
		from := random.IntN(len(before) + 1)
		if random.IntN(2) == 0 {
			from = strings.LastIndex(before[:from], "\n") + 1
		}
		to := min(from+[]int{0, 0, 1, random.IntN(400)}[random.IntN(4)], len(before))
		after := slices.Replace([]byte(before), from, to, []byte(insertions[random.IntN(len(insertions))])...)

		earlier := Parse("main.tf", []byte(before))
		got, _ := reparse(earlier, after)
		if want := Parse("main.tf", after); !reflect.DeepEqual(want, got) {
			t.Fatalf("%q is parsed differently after %q", after, before)
		}
		if spliced(earlier, after) != nil {
			shortcuts++
		}
	}
	if shortcuts < 150 {
		t.Errorf("only %d files were parsed in part", shortcuts)
	}
}
