package decode_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/eval/evaltest"
	"github.com/ekscheck/ekscheck/internal/value"
)

// text evaluates expr, which starts on line 2 of main.tf. More files may follow it, as in a txtar archive.
func text(t testing.TB, expr, files string) value.Value {
	t.Helper()
	code := "locals {\ntext = " + expr + "\n}\n" + `
variable "s" { type = string }
variable "tag" { default = "1.30" }
variable "secret" { sensitive = true }
locals { name = "web-${var.tag}" }
resource "aws_iam_role" "r" { name = local.name }
` + files
	return evaltest.Load(t, code).Root.Local("text")
}

func heredoc(body string) string { return "<<EOT\n" + body + "\nEOT" }

// typed writes a value so that the types of its scalars show.
func typed(v value.Value) string {
	if v.Kind() == value.Text {
		return fmt.Sprintf("%q", v.Outline("?"))
	}
	if v.Opaque() {
		return v.Kind().String()
	}
	if v.Unset() || v.Kind().Primitive() {
		return v.String()
	}
	var members []string
	for _, entry := range v.Entries() {
		members = append(members, entry.Key.Outline("?")+"="+typed(entry.Value))
	}
	return fmt.Sprint(members)
}

func TestYAML(t *testing.T) {
	for body, want := range map[string]string{
		"[on, No, y, ~, 012, 0x1f, 1.30, 1.2.3, 1_0]":        `[0=true 1=false 2=true 3=null 4=12 5=31 6=1.3 7="1.2.3" 8="1_0"]`,
		`['on', "1", !!str 1, 'it''s', "a\tb"]`:              `[0="on" 1="1" 2="1" 3="it's" 4="a\tb"]`,
		"a: |\n  1\n  2\nb: >-\n  x\n  z\nc:":                `[a="1\n2\n" b="x z" c=null]`,
		"a: &x {p: 1, q: 1}\nb:\n  <<: [{p: 2}, *x]\n  r: 3": `[a=[p=1 q=1] b=[p=2 q=1 r=3]]`,
		"{\n\t\"a\": [1, \"\\/\"]\n}":                        `[a=[0=1 1="/"]]`,
		"a: 1\na: 2\n---\nb: 1":                              `[a=2]`,
		"# nothing":                                          `null`,
		"a: &x [*x]":                                         `error`,
		"a: [":                                               `error`,
		"a: ${var.s}\nb: x-${var.s}\nc: '${var.s}''s'":       `[a=unknown b="x-?" c="?'s"]`,
		"a: 1 # ${var.s}":                                    `[a=1]`,
		"a: [${var.s}":                                       `unknown`,
		"a: 1\n${var.s}: 2":                                  `unknown`,
		"a:\n  ${var.s}":                                     `unknown`,
		`a: ${var.s == "" ? "x\ny: 1" : "z"}`:                `unknown`,
		"a: ${jsonencode(var.s)}\nb: ${jsonencode([var.s])}": `[a=unknown b=[0=unknown]]`,
	} {
		if got := typed(decode.YAML(text(t, heredoc(body), ""))); got != want {
			t.Errorf("%q is %s, want %s", body, got, want)
		}
	}
}

func TestJSON(t *testing.T) {
	for body, want := range map[string]string{
		`{"a": [1.5, true, null, "\u00e9\"", {}], "b": "on"}`: `[a=[0=1.5 1=true 2=null 3="é\"" 4=[]] b="on"]`,
		`{"${var.s}:sub": "x\n${var.s}"}`:                     `[?:sub="x\n?"]`,
		`{"a": "\"", "b": ${var.s}}`:                          `[a="\"" b=unknown]`,
		`[${var.s}]`:                                          `[?=unknown]`,
		`{"a": 1,}`:                                           `error`,
		`{"a": 1${var.s}}`:                                    `unknown`,
		``:                                                    `error`,
	} {
		if got := typed(decode.JSON(text(t, heredoc(body), ""))); got != want {
			t.Errorf("%q is %s, want %s", body, got, want)
		}
	}
}

func TestStreamLeavesOutEmptyDocuments(t *testing.T) {
	documents := decode.YAMLStream(value.NewString("---\n---\na: 1\n---\n# none\n---\nb: 2\n"))
	if got := typed(value.NewList(documents...)); got != "[0=[a=1] 1=[b=2]]" {
		t.Errorf("got %s", got)
	}
}

func TestUnsetStaysUnset(t *testing.T) {
	var unset value.Value
	if !decode.JSON(unset).Unset() || !decode.YAML(unset).Unset() || !decode.Base64(unset).Unset() || decode.YAMLStream(unset) != nil {
		t.Error("null is decoded to something")
	}
}

func TestBase64(t *testing.T) {
	for expr, want := range map[string]string{`"aGk="`: `"hi"`, `"!"`: `error`, `var.s`: `unknown`, `base64encode("a${var.s}")`: `"a?"`} {
		if got := typed(decode.Base64(text(t, expr, ""))); got != want {
			t.Errorf("%s is %s, want %s", expr, got, want)
		}
	}
}

func TestErrorsQuoteNothing(t *testing.T) {
	for got, want := range map[value.Value]string{
		decode.JSON(value.NewString(`{"a": Z}`)):   "invalid character looking for beginning of value",
		decode.JSON(value.NewString(`{"a": 'Z'}`)): "invalid character looking for beginning of value",
		decode.YAML(value.NewString("a: *Z")):      "unknown anchor referenced",
		decode.YAML(value.NewString("a: b: Z")):    "mapping values are not allowed in this context",
	} {
		if !strings.HasSuffix(got.Reason(), want) {
			t.Errorf("got %q, want %q", got.Reason(), want)
		}
	}
}

func TestInterpolatedValuesKeepWhatTheyAre(t *testing.T) {
	source := text(t, heredoc("s: ${var.s}\ntag: ${var.tag}\nname: ${aws_iam_role.r.name}\narn: \"${aws_iam_role.r.arn}\""), "")
	document := decode.YAML(source)
	if s := document.Get("s"); !value.Same(s, source.Parts()[1]) || s.Type() != value.Unknown {
		t.Errorf("s is %s, of type %s", s, s.Type())
	}
	if tag := document.Get("tag"); typed(tag) != "1.3" || tag.Origin().Source() != `"1.30"` {
		t.Errorf("tag is %s, from %s", tag, tag.Origin().Source())
	}
	if got := fmt.Sprint(document.Get("name").Refs(), document.Get("arn").Refs()); got != "[aws_iam_role.r.name] [aws_iam_role.r.arn]" {
		t.Errorf("references: %s", got)
	}
}

func TestEncodedInputKeepsItsOrigins(t *testing.T) {
	for _, expr := range []string{`yamlencode({a = {b = "x"}, c = var.s})`, `jsonencode({a = {b = "x"}})`, `"a: ${jsonencode({b = "x"})}"`, `"a: ${jsonencode({b = "x", c = var.s})}"`} {
		if site := decode.YAML(text(t, expr, "")).Get("a", "b").Origin(); site.Expr == nil || site.Source() != `"x"` {
			t.Errorf("%s: the origin is %s", expr, site.Source())
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{
		"a: &x {p: [1, '@''', \"@\\n\"]}\nb: !!str |\n  é\nc:\n- <<: *x\n? d\n: @\n---\n[]", `{"a": [1e3, "@\"", @], "@": {}}`, "\ufeffon: 1\r\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, document string) {
		source := withHoles(document)
		for _, v := range append(decode.YAMLStream(source), decode.JSON(source)) {
			checkSites(t, v)
		}
	})
}

// withHoles returns a document as a file, with a hole for each @.
func withHoles(document string) value.Value {
	home := &value.Home{Read: func(string) []byte { return []byte(document) }}
	var parts []value.Value
	offset := 0
	for piece := range strings.SplitSeq(document, "@") {
		at := hcl.Range{Filename: "f", Start: hcl.Pos{Byte: offset}, End: hcl.Pos{Byte: offset + len(piece)}}
		parts = append(parts, value.Computed("hole"), value.NewString(piece).At(&value.Site{Range: at, Home: home, Verbatim: true}))
		offset += len(piece) + 1
	}
	return value.Concat(parts[1:]...)
}

var token = regexp.MustCompile(`h[0-9a-f]{16}\d{5}`)

func checkSites(t *testing.T, v value.Value) {
	site := v.Site()
	if s, _ := v.Text(); v.Kind() == value.Text && site != nil && site.Verbatim && site.Source() != s {
		t.Errorf("%q is said to stand verbatim as %q", s, site.Source())
	}
	if token.MatchString(v.Outline("")) && !token.MatchString(site.Source()) {
		t.Errorf("%s holds a token", v)
	}
	if _, counted := v.Len(); counted || v.Loose() {
		for _, element := range append(v.Keys(), v.Elements()...) {
			checkSites(t, element)
		}
	}
}

func BenchmarkYAML(b *testing.B) {
	var file strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&file, "# What the next key is for.\nkey%d:\n  enabled: true\n  image: \"registry/name\"\n  args: [a, b]\n", i)
	}
	source := text(b, `file("values.yaml")`, "-- values.yaml --\n"+file.String())
	b.SetBytes(int64(file.Len()))
	b.ReportAllocs()
	for b.Loop() {
		decode.YAML(source)
	}
}
