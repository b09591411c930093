package bot_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

func TestTextFromTheRepositoryStaysText(t *testing.T) {
	const hostile = "@acme/team ``` `x <img src=x> [a](https://evil.example) www.evil.example #12 <!-- ekscheck:v1 closed a --> </details>"
	r := rig(t, files{"far.tf": "```\n# " + hostile + "\n", "old.tf": "old = \"error\" # " + hostile + "\n"}, options{})
	pull := r.Propose("topic", files{
		"@acme/`<img>\n# x.tf": "a = \"error\" # " + hostile + "\nb = \"error:far\" # " + hostile + "\nc = \"error:ignored\" # " + hostile + "\n",
	})
	run := r.Expect(pull, "failure")
	r.Rerun(run)
	r.Settle()
	comments := r.ExpectComments(pull, 2)
	r.Must(r.Accept(comments[0].ID))
	r.Commit("topic", files{"far.tf": "allow_b = true\n"})
	r.Expect(pull, "neutral")
	closed := r.Comments(pull)[1].Body
	r.Contains(closed, "**Fixed**")

	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	ours := regexp.MustCompile(`(?s)^<!-- ekscheck:v1 \w+ \w -->|<code[^>]*>.*?</code>`)
	for _, text := range []string{run.Output.Summary, comments[0].Body, comments[1].Body, closed} {
		var page strings.Builder
		r.Must(renderer.Convert([]byte(text), &page))
		r.Contains(page.String(), "<code>@acme/team</code>")
		outsideCode := ours.ReplaceAllString(page.String(), "")
		for _, live := range []string{"@", "<img", "<a ", "evil", "#12", "<!--", "`"} {
			if strings.Contains(outsideCode, live) {
				t.Errorf("%q is live in:\n%s", live, page.String())
			}
		}
		if strings.Count(outsideCode, "<details>") != strings.Count(outsideCode, "</details>") {
			t.Errorf("a fold is closed early in:\n%s", page.String())
		}
	}
}
