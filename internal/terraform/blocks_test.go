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

// inParagraphs is long enough to be parsed paragraph by paragraph.
func inParagraphs(heredoc string) string {
	return "module \"m\" { # é\n  # " + strings.Repeat("-", longBlock) + "\n  a = 1\n\n  # b\n  b = [\n    x[*].y,\n\n  ]\n\n" +
		"  n {\n    a = 2\n  }\n\n  n {}\n  h = <<E\n" + heredoc + "E\n\n}\n"
}

func TestParsingByBlockIsParsing(t *testing.T) {
	pieces := []string{everyConstruct, "locals {}\n", "# é\n", "\n", "/* c */ moved {\n}\n", "b {\n  a = <<E\n}\nE\n}\n", "/*\n}\n*/\n"}
	pieces = append(pieces, inParagraphs(""), inParagraphs("text\n"), inParagraphs("\n  c = 1\n"))
	insertions := append([]string{"", "\n", "\r", " ", "é", "\xff", "z = {\n}\n", "/*", "*/", "#", "}", `"`, "h = <<E\n", "\ufeff", "  a = 3\n", "\n  "}, pieces...)
	random, cache, valid := rand.New(rand.NewPCG(1, 2)), &pieceCache{}, 0
	for range 1000 {
		text := []string{"", "\ufeff"}[random.IntN(2)]
		for range 2 + random.IntN(5) {
			text += pieces[random.IntN(len(pieces))]
		}
		text = strings.ReplaceAll(text, "\n", []string{"\n", "\r\n"}[random.IntN(2)])
		from := random.IntN(len(text) + 1)
		if random.IntN(2) == 0 {
			from = strings.LastIndex(text[:from], "\n") + 1
		}
		to := min(from+[]int{0, 0, 1, random.IntN(400)}[random.IntN(4)], len(text))
		src := slices.Replace([]byte(text), from, to, []byte(insertions[random.IntN(len(insertions))])...)

		name := []string{"a.tf", "b.tf"}[random.IntN(2)]
		got, _ := parseFile(name, src, cache.parse)
		want := Parse(name, src)
		if want.Body != nil && got.Body != nil {
			valid++
			want.Body.SrcRange.Start, want.Body.Blocks = got.Body.SrcRange.Start, slices.Concat(want.Body.Blocks)
		}
		if !reflect.DeepEqual(want, got) {
			t.Fatalf("%q is parsed differently: %v, not %v", src, got.Error, want.Error)
		}
	}
	if valid < 300 || len(cache.pieces) == 0 {
		t.Errorf("only %d files were valid, with %d pieces", valid, len(cache.pieces))
	}
}

func TestACommentHidesNothingFromTheGuard(t *testing.T) {
	for name, comment := range map[string]string{"openings": strings.Repeat("/* a ", 60_000), "nesting": "/*/" + strings.Repeat("(", 190_000)} {
		src := []byte("b {\n  a = [1 " + comment + "\n}\n*/]\n}\n")
		var file *File
		allocations := testing.AllocsPerRun(1, func() { file, _ = parseFile("a.tf", src, new(pieceCache).parse) })
		if file.Body == nil || allocations > 1000 {
			t.Errorf("%s: error %v after %.0f allocations, so the comment was read as code", name, file.Error, allocations)
		}
	}
}
