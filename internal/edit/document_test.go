package edit

import (
	"testing"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/eval/evaltest"
	"github.com/ekscheck/ekscheck/internal/roots"
	"github.com/ekscheck/ekscheck/internal/value"
)

func TestDocuments(t *testing.T) {
	yaml := func(line string) string { return x(`a = <<-E`, `  j: 1`, `  `+line, `E`) }
	k := func(f fixture) value.Value { return decode.YAML(f.get("a")).Get("k") }
	set := func(s string) func(fixture) Change { return func(f fixture) Change { return SetString(k(f), s) } }
	extend := func(f fixture) Change { return Extend(k(f), `"b"`) }
	enquote := func(f fixture) Change { return Enquote(k(f)) }
	inFile := x(`a = file("v.yaml")`) + "-- v.yaml --\n"
	run(t, []example{
		{"plain", yaml(`k: old # c`), set("a/b:c"), yaml(`k: a/b:c # c`)},
		{"quoted", yaml(`k: "old"`), set("a b"), yaml(`k: "a b"`)},
		{"would be a number", yaml(`k: old`), set("1.30"), yaml(`k: '1.30'`)},
		{"was a number after a quoted key", yaml(`"k": 1`), set("1"), yaml(`"k": "1"`)},
		{"would be a mapping", yaml(`k: old`), set("{{x}}"), yaml(`k: '{{x}}'`)},
		{"would be a template", yaml(`k: old`), set("${x}"), ""},
		{"null", yaml(`k:`), set("new"), ""},
		{"bool", yaml(`k: false`), func(f fixture) Change { return SetBool(k(f), true) }, yaml(`k: true`)},
		{"no expressions", yaml(`k: old`), func(f fixture) Change { return Set(k(f), `"new"`) }, ""},
		{"left out", yaml(`l: old`), set("new"), ""},
		{"text", yaml(`k: "1 old"`), func(f fixture) Change { return ReplaceText(k(f), "1", "2") }, yaml(`k: "2 old"`)},
		{"text that would break out", yaml(`k: "old"`), func(f fixture) Change { return ReplaceText(k(f), "l", `"`) }, ""},
		{"key", yaml(`k: old`), func(f fixture) Change { return RenameKey(k(f), "m") }, yaml(`m: old`)},
		{"JSON in quotes", x(`a = "{\"k\": \"old\"}"`), set("new"), x(`a = "{\"k\": \"new\"}"`)},
		{"hole put in quotes", yaml(`k: ${1}`), enquote, yaml(`k: "${1}"`)},
		{"hole of a document that is in quotes", x(`a = "k: ${1}"`), enquote, ""},
		{"lone string extended", yaml(`k: "a"`), extend, yaml(`k: ["a", "b"]`)},
		{"list extended", yaml(`k: ["a"]`), extend, yaml(`k: ["a", "b"]`)},
		{"plain scalar not extended", yaml(`k: a`), extend, ""},
		{"file", inFile + "k: old\n", set("new"), "k: new\n"},
		{"block scalar", inFile + "k: |-\n  old\n", set("1.30"), ""},
		{"template file", x(`a = templatefile("t", { v = "old" })`) + "-- t --\nold ${v}\n",
			func(f fixture) Change { return ReplaceText(f.get("a"), "old ", "${") }, "$${${v}\n"},
		{"encoded", x(`a = jsonencode({ j = 1 })`), set("new"), x(`a = jsonencode({ j = 1, k = "new" })`)},
	})
}

func TestVarFile(t *testing.T) {
	const code = "variable \"m\" {}\n-- terraform.tfvars --\nm     = { a = 1 }\nother = 2\n"
	tree := evaltest.Tree(t, x(`m = var.m`)+code)
	config := eval.Load(t.Context(), tree, ".", roots.Find(t.Context(), tree, roots.Options{}).Root(".").Environments[0].Inputs)
	f := fixture{config.Objects("x")[0], config}
	if got, want := f.after(t, SetInt(f.get("m", "n", "k"), 1)), "m = {\n  a = 1\n  n = {\n    k = 1\n  }\n}\nother = 2\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	other := config.Inputs.Variables["other"]
	if got, want := f.after(t, All(RenameKey(other, "more"), Replace(other.Site(), "3"))), "m    = { a = 1 }\nmore = 3\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, code := range []string{"y.b.id", `lower("A")`} {
		if Set(f.get("m", "a"), code).In(f.Module).Possible() {
			t.Errorf("%s was written into a var file", code)
		}
	}
}
