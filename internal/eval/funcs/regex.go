package funcs

import (
	"regexp"
	"regexp/syntax"
	"slices"

	"github.com/ekscheck/ekscheck/internal/value"
)

const (
	maxPattern = 4096
	// maxMatching is the most steps of a search, which cannot be interrupted.
	maxMatching = 50_000_000
	// matchingPerStep is how many of those take as long as a step of the evaluator.
	matchingPerStep = 100
)

// findAll returns the matches of a pattern, or a nil pattern and the result that stands for the failure.
func (c call) findAll(source, subject string) (*regexp.Regexp, [][]int, value.Value) {
	if len(source) > maxPattern {
		return nil, nil, c.tooLarge()
	}
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil, nil, c.invalid()
	}
	// Each match may take a pass over all of the subject.
	pass := patternSize(tree) * (len(subject) + 1)
	most := min(maxMatching/pass, maxLibraryNodes/(tree.MaxCap()+1))
	if most == 0 || patternSize(tree) > 4*maxPattern || !c.env.Spend(10+len(source)+patternSize(tree)/4+pass/matchingPerStep) {
		return nil, nil, c.tooLarge()
	}
	pattern, err := regexp.Compile(source)
	if err != nil {
		return nil, nil, c.invalid()
	}
	if c.name == "regex" {
		return pattern, pattern.FindAllStringSubmatchIndex(subject, 1), value.Value{}
	}
	matches := pattern.FindAllStringSubmatchIndex(subject, most)
	if !c.env.Spend(len(matches)*pass/(2*matchingPerStep)) || len(matches) == most {
		return nil, nil, c.tooLarge()
	}
	return pattern, matches, value.Value{}
}

// patternSize is about the number of instructions that a pattern compiles to.
func patternSize(tree *syntax.Regexp) int {
	size := 1
	if tree.Op == syntax.OpLiteral {
		size = len(tree.Rune)
	}
	for _, sub := range tree.Sub {
		size += patternSize(sub)
	}
	return size * max(1, tree.Min, tree.Max)
}

func regex(c call) value.Value {
	matches := regexall(c)
	switch {
	case matches.Opaque():
		return matches
	case matches.IsEmpty() == value.Yes:
		return c.invalid()
	}
	return matches.Elements()[0]
}

func regexall(c call) value.Value {
	if !c.known() {
		return c.unknown()
	}
	pattern, matches, failure := c.findAll(c.text(0), c.text(1))
	if pattern == nil {
		return failure
	}
	names := pattern.SubexpNames()[1:]
	named := slices.ContainsFunc(names, func(name string) bool { return name != "" })
	if named && slices.Contains(names, "") {
		return c.invalid()
	}
	results := make([]value.Value, len(matches))
	for i, match := range matches {
		results[i] = captures(c.text(1), match, names, named)
	}
	return value.NewList(results...)
}

// captures returns the matched text when the pattern has no groups, and else a list or a map of the groups.
func captures(subject string, match []int, names []string, named bool) value.Value {
	if len(names) == 0 {
		return value.NewString(subject[match[0]:match[1]])
	}
	groups := make([]value.Value, len(names))
	entries := make([]value.Entry, len(names))
	for i, name := range names {
		if start, end := match[2*i+2], match[2*i+3]; start >= 0 {
			groups[i] = value.NewString(subject[start:end])
		}
		entries[i] = value.Entry{Key: value.NewString(name), Value: groups[i]}
	}
	if named {
		return value.NewMap(entries...)
	}
	return value.NewList(groups...)
}

// wordsOf returns every text that a pattern such as ^https?:// matches, and whether only at the start.
func wordsOf(pattern *regexp.Regexp) (words []string, anchored, ok bool) {
	tree, err := syntax.Parse(pattern.String(), syntax.Perl)
	if err != nil {
		return nil, false, false
	}
	for tree.Op == syntax.OpCapture {
		tree = tree.Sub[0]
	}
	if anchored = tree.Op == syntax.OpConcat && tree.Sub[0].Op == syntax.OpBeginText; anchored {
		tree.Sub = tree.Sub[1:]
	}
	words = spell(tree.Simplify())
	return words, anchored, words != nil
}

const maxWords = 16

// spell returns every text that tree matches, or nil when there are too many.
func spell(tree *syntax.Regexp) []string {
	switch tree.Op {
	case syntax.OpLiteral:
		if tree.Flags&syntax.FoldCase == 0 {
			return []string{string(tree.Rune)}
		}
	case syntax.OpQuest:
		if words := spell(tree.Sub[0]); words != nil {
			return append(words, "")
		}
	case syntax.OpConcat, syntax.OpCapture:
		return spellSequence(tree.Sub)
	}
	return nil
}

func spellSequence(trees []*syntax.Regexp) []string {
	words := []string{""}
	for _, tree := range trees {
		var longer []string
		for _, ending := range spell(tree) {
			for _, word := range words {
				longer = append(longer, word+ending)
			}
		}
		if words = longer; len(words) > maxWords {
			return nil
		}
	}
	return words
}
