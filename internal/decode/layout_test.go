package decode_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/value"
)

// where describes a site: its start, its code, its key's code, and "=" if it is verbatim.
func where(site *value.Site) string {
	var key *value.Site
	if site.Key != nil {
		key = &value.Site{Range: *site.Key, Home: site.Home}
	}
	place := fmt.Sprintf("%s:%d:%d %s|%s", site.Range.Filename, site.Range.Start.Line, site.Range.Start.Column, key.Source(), site.Source())
	if site.Verbatim {
		return place + "="
	}
	return place
}

func TestSites(t *testing.T) {
	const flush = "<<-EOT\n    x: ${var.s}\n    a:\n      b: é-1\n    c: 2\n  EOT"
	for _, c := range []struct{ name, expr, files, path, want string }{
		{"heredoc", heredoc("a:\n  b: 'v'"), "", "a.b", "main.tf:4:7 b|v="},
		{"flush heredoc", flush, "", "a.b", "main.tf:5:10 b|é-1="},
		{"map in a flush heredoc", flush, "", "a", "main.tf:5:7 a|b: é-1"},
		{"CRLF", strings.ReplaceAll(flush, "\n", "\r\n") + "\r", "", "c", "main.tf:6:8 c|2="},
		{"escapes before", `"x: \"\u00e9$${\"\na: v"`, "", "a", "main.tf:2:30 a|v="},
		{"escapes within", `"a: x\u00e9"`, "", "a", `main.tf:2:12 a|x\u00e9`},
		{"YAML escapes", heredoc(`a: "x\ty"`), "", "a", `main.tf:3:5 a|x\ty`},
		{"hole within", heredoc("a: x-${var.s}"), "", "a", "main.tf:3:4 a|x-${var.s}"},
		{"variable within", heredoc("a: ${var.tag}-x"), "", "a", "main.tf:3:4 a|${var.tag}-x"},
		{"text within", heredoc("a: x-${local.name}"), "", "a", "main.tf:3:4 a|x-${local.name}"},
		{"alias", heredoc("b: &x v\na: *x"), "", "a", "main.tf:4:4 a|*x"},
		{"directive", heredoc("%{ if true ~}\na: v\n%{ endif ~}"), "", "a", "main.tf:4:4 a|v="},
		{"scalar in a directive", heredoc("a: %{ if true }v%{ endif }"), "", "a", "main.tf:3:16 a|v="},
		{"flow list", heredoc("a: &x [1, [ ], ] # ]"), "", "a", "main.tf:3:7 a|[1, [ ], ]"},
		{"block scalar", heredoc("a: |\n  one\n  two\nb: 1"), "", "a", "main.tf:4:3 a|one\n  two"},
		{"file", `file("v")`, "-- v --\n\ufeff# é\r\né: {a: !!str v}\r\n", "é.a", "v:2:14 a|v="},
		{"template", `templatefile("v", {x = "1\n"})`, "-- v --\nx: ${x}\na: v\n", "a", "v:2:4 a|v="},
		{"replace", `replace(file("v"), "X", "long")`, "-- v --\nx: X\na: v\nb: X\n", "a", "v:2:4 a|v="},
		{"indent", `"a:\n  ${indent(2, chomp(file("v")))}"`, "-- v --\nx: 1\nb: v\n", "a.b", "v:2:4 b|v="},
		{"format", `format("x: %s\na: v", var.s)`, "", "a", "main.tf:2:26 a|v="},
		{"computed", `lower("A: V")`, "", "a", `main.tf:2:8 |lower("A: V")`},
	} {
		t.Run(c.name, func(t *testing.T) {
			v := decode.YAML(text(t, c.expr, c.files)).Get(strings.Split(c.path, ".")...)
			if got := where(v.Site()); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestJSONSites(t *testing.T) {
	source := text(t, heredoc("{\n  \"a\": [\"x\", 1],\n  \"b\": \"${var.s}:sub\"\n}"), "")
	document := decode.JSON(source)
	for got, want := range map[*value.Site]string{
		document.Get("a").Site():               `main.tf:4:8 "a"|["x", 1]`,
		document.Get("a").Elements()[0].Site(): `main.tf:4:10 |x=`,
		document.Get("b").Site():               `main.tf:5:9 "b"|${var.s}:sub`,
		document.Get("b").Parts()[1].Site():    `main.tf:5:17 |:sub=`,
	} {
		if where(got) != want {
			t.Errorf("got %q, want %q", where(got), want)
		}
	}
	if inputs := document.Site().Inputs; len(inputs) != 1 || inputs[0] != source.Site() {
		t.Errorf("the document comes from %v", inputs)
	}
}

func TestDocumentInsideDocument(t *testing.T) {
	outer := decode.YAML(text(t, heredoc("data: |\n  a:\n    b: v\n  c: 1"), ""))
	if got := where(decode.YAML(outer.Get("data")).Get("a", "b").Site()); got != "main.tf:5:8 b|v=" {
		t.Errorf("got %q", got)
	}
}

func TestLocate(t *testing.T) {
	source := text(t, `"a\t${var.s} word"`, "")
	start := strings.Index(source.Outline(decode.Hole), "word")
	if got := where(decode.Locate(source, start, start+len("word"))); got != "main.tf:2:21 |word=" {
		t.Errorf("got %q", got)
	}
	if site := decode.Locate(value.NewString("nowhere"), 0, 3); site != nil {
		t.Errorf("got %v", site)
	}
}
