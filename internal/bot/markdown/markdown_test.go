package markdown

import (
	"flag"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"
)

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		`node group "web-1" asks for 2 nodes (below 1.35), so it won't.`: `node group "web-1" asks for 2 nodes (below 1.35), so it won't.`,
		`set aws_eks_addon.ebs, then "@team"`:                            "set `aws_eks_addon.ebs`, then \"`@team`\"",
		"a`b :smile: $x$ GH-1 #1 deadbeef":                               "`` a`b `` `:smile`: `$x$` `GH-1` `#1` `deadbeef`",
		"1. first\n\n# 見出し":                                              "1\\. first `#` 見出し",
		"a\u202eb":                                                       "`a\\u202eb`",
	} {
		if got := Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTextRendersAsItself(t *testing.T) {
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM))
	ours := regexp.MustCompile(`^<p>|</p>\n$|</?code>`)
	pieces := rapid.SampledFrom(strings.Split("a|1| | |`|``|*|_|~|\\|<b>|&amp;|[|]|(|)|.|:|\"|'|-|#|>|!|www.a.com|https://a.com|a@b.com|\n", "|"))
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		var page strings.Builder
		if err := renderer.Convert([]byte(Text(text)), &page); err != nil {
			t.Fatal(err)
		}
		shown := ours.ReplaceAllString(page.String(), "")
		if strings.Contains(shown, "<") || html.UnescapeString(shown) != strings.Join(strings.Fields(text), " ") {
			t.Fatalf("%q renders as %q", text, page.String())
		}
	})
}

func TestClipCutsBetweenCharacters(t *testing.T) {
	if got := Clip("ééééé", 8); got != "éé…" {
		t.Errorf("got %q", got)
	}
}
