// Package markdown writes text from a repository into GitHub's Markdown so that it stays text.
//
// Backslashes are no defence, because GitHub finds mentions and references after it has rendered the Markdown.
// It leaves only code alone, so whatever is more than a plain word becomes code.
package markdown

import (
	"strings"

	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/terminal"
)

var (
	// wordParts splits a word from the quotes, brackets and punctuation of the sentence around it.
	wordParts = lazy.Regexp(`^([("']*)(.*?)([)"'.,;:?]*)$`)
	plainWord = lazy.Regexp(`^(?:[\pL\pM\pN]+(?:[-'’][\pL\pM\pN]+)*|\pN+(?:\.\pN+)+)?$`)
	// reference matches the plain words that GitHub links: GH-12, and the ids of commits.
	reference  = lazy.Regexp(`(?i)\bgh-\d|\b[0-9a-f]{7,40}\b`)
	listMarker = lazy.Regexp(`^(\d+)([.)])( |$)`)
	backticks  = lazy.Regexp("`+")
)

// Text returns text as one line of Markdown that shows it as it is.
func Text(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		parts := wordParts().FindStringSubmatch(terminal.Printable(word))
		if core := parts[2]; !plainWord().MatchString(core) || reference().MatchString(core) {
			parts[2] = Code(core)
		}
		words[i] = parts[1] + parts[2] + parts[3]
	}
	return listMarker().ReplaceAllString(strings.Join(words, " "), `$1\$2$3`)
}

// Code returns text as a code span on one line.
func Code(text string) string {
	text = terminal.Printable(text)
	ticks := strings.Repeat("`", longestRun(text)+1)
	if text == "" || len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// Fence returns lines as a code block that nothing in them can end. No line may hold a line break.
func Fence(language string, lines []string) string {
	var body strings.Builder
	for _, line := range lines {
		body.WriteString(line + "\n")
	}
	fence := strings.Repeat("`", max(3, longestRun(body.String())+1))
	return fence + language + "\n" + body.String() + fence
}

func longestRun(text string) int {
	longest := 0
	for _, run := range backticks().FindAllString(text, -1) {
		longest = max(longest, len(run))
	}
	return longest
}

// Clip cuts text to at most size bytes, between characters, and marks the cut.
func Clip(text string, size int) string {
	const mark = "…"
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size-len(mark)], "") + mark
}
