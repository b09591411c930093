package funcs

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/value"
)

func replace(c call) value.Value {
	search, known := c.args[1].Text()
	switch {
	case !known:
		return c.unknown()
	case len(search) > 1 && strings.HasPrefix(search, "/") && strings.HasSuffix(search, "/"):
		return replacePattern(c, search[1:len(search)-1])
	case mayTouchHole(c.args[0], search):
		return c.unknown()
	}
	outline := c.args[0].Outline(decode.Hole)
	if strings.Count(outline, search) > maxLibraryNodes {
		return c.tooLarge()
	}
	var replacements []decode.Replacement
	for _, match := range occurrences(outline, search) {
		replacements = append(replacements, decode.Replacement{Start: match, End: match + len(search), With: c.args[2]})
	}
	return splice(c.args[0], replacements)
}

// occurrences returns the offsets at which strings.ReplaceAll would replace search.
func occurrences(s, search string) []int {
	pieces := strings.Split(s, search)
	var offsets []int
	if search == "" {
		offsets, pieces = []int{0}, append(pieces, "")
	}
	offset := 0
	for _, piece := range pieces[:len(pieces)-1] {
		offsets = append(offsets, offset+len(piece))
		offset += len(piece) + len(search)
	}
	return offsets
}

func replacePattern(c call, source string) value.Value {
	outline := c.args[0].Outline(decode.Hole)
	pattern, matches, failure := c.findAll(source, outline)
	if pattern == nil {
		return failure
	}
	template, known := c.args[2].Text()
	if !known || !c.args[0].Known() && patternMayTouchHole(c.args[0], pattern) {
		return c.unknown()
	}
	replacements := make([]decode.Replacement, len(matches))
	size := 0
	for i, match := range matches {
		if size += len(template) + strings.Count(template, "$")*(match[1]-match[0]); size > value.MaxText {
			return c.tooLarge()
		}
		with := value.NewString(string(pattern.ExpandString(nil, template, outline, match)))
		replacements[i] = decode.Replacement{Start: match[0], End: match[1], With: with}
	}
	return splice(c.args[0], replacements)
}

func patternMayTouchHole(subject value.Value, pattern *regexp.Regexp) bool {
	words, anchored, ok := wordsOf(pattern)
	return !ok || slices.ContainsFunc(words, func(word string) bool {
		return (!anchored || subject.HasPrefix(word) == value.Maybe) && mayTouchHole(subject, word)
	})
}

// mayTouchHole reports whether word could occur in subject inside a hole or across the edge of one.
func mayTouchHole(subject value.Value, word string) bool {
	const longestWord = 64
	if subject.Known() {
		return false
	}
	if word == "" || len(word) > longestWord || strings.Contains(word, decode.Hole) {
		return true
	}
	pieces := subject.Pieces()
	for i, piece := range pieces {
		if !piece.Known() && mayTouch(pieces[:i], piece.Shape(), pieces[i+1:], word) {
			return true
		}
	}
	return false
}

// mayTouch tries every way in which word[i:j] could be the share of the word that lies in the hole.
func mayTouch(before []value.Value, hole value.Shape, after []value.Value, word string) bool {
	for i := range len(word) {
		if !mayEndWith(before, word[:i]) {
			continue
		}
		for j := i; j <= len(word) && !strings.ContainsAny(word[i:j], hole.Without); j++ {
			if (j > i || i > 0 && !hole.NotEmpty) && mayStartWith(after, word[j:]) {
				return true
			}
		}
	}
	return false
}

func mayEndWith(pieces []value.Value, s string) bool {
	if len(pieces) == 0 {
		return s == ""
	}
	last, known := pieces[len(pieces)-1].Text()
	return !known || strings.HasSuffix(last, s) || len(pieces) > 1 && strings.HasSuffix(s, last)
}

func mayStartWith(pieces []value.Value, s string) bool {
	if len(pieces) == 0 {
		return s == ""
	}
	first, known := pieces[0].Text()
	return !known || strings.HasPrefix(first, s) || len(pieces) > 1 && strings.HasPrefix(s, first)
}
