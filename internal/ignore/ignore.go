// Package ignore reads the comments that switch a finding off:
//
//	# ekscheck:ignore RULE[,RULE] reason
package ignore

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

const marker = "ekscheck:ignore"

// Comment is one ignore comment.
type Comment struct {
	Line int
	// Target is the line of code that the comment is on, or else the next below it with no blank line between.
	// It is 0 when there is none.
	Target int
	Rules  []string
	// Reason is empty when the comment lacks one, and so has no effect.
	Reason string
}

// Names reports whether the comment is about the rule.
func (c Comment) Names(rule string) bool { return slices.Contains(c.Rules, rule) }

// Parse returns the ignore comments of an HCL file. What only looks like one, in a string or a heredoc, is not one.
func Parse(src []byte) []Comment {
	if !bytes.Contains(src, []byte(marker)) {
		return nil
	}
	tokens, _ := hclsyntax.LexConfig(src, "", hcl.InitialPos) // A file with a fault in it still has comments.
	var comments []Comment
	// comments[waiting:] have no target yet, and the run of comments that they are in ends on commentLine.
	var waiting, commentLine, codeLine int
	for _, token := range tokens {
		line := token.Range.Start.Line
		if line > commentLine+1 {
			waiting = len(comments)
		}
		switch token.Type {
		case hclsyntax.TokenNewline, hclsyntax.TokenEOF:
		case hclsyntax.TokenComment:
			commentLine = line + bytes.Count(bytes.TrimSuffix(token.Bytes, []byte("\n")), []byte("\n"))
			if c, ok := parseComment(string(token.Bytes), line); ok {
				if comments = append(comments, c); line == codeLine {
					comments[len(comments)-1].Target, waiting = line, len(comments)
				}
			}
		default:
			for codeLine = line; waiting < len(comments); waiting++ {
				comments[waiting].Target = line
			}
		}
	}
	return comments
}

// ParseLines returns the ignore comments of a file in another language with # comments, such as YAML.
func ParseLines(src []byte) []Comment {
	var comments []Comment
	number := 0
	for line := range strings.Lines(string(src)) {
		number++
		start := strings.Index(line, "#")
		if start < 0 {
			continue
		}
		if c, ok := parseComment(line[start:], number); ok {
			if c.Target = number; strings.TrimSpace(line[:start]) == "" {
				c.Target++
			}
			comments = append(comments, c)
		}
	}
	return comments
}

func parseComment(text string, line int) (Comment, bool) {
	text = strings.TrimSuffix(strings.TrimSpace(text), "*/")
	words := strings.Fields(strings.TrimLeft(text, "#/*"))
	if len(words) < 2 || words[0] != marker {
		return Comment{}, false
	}
	rules, rest := words[1], words[2:]
	for strings.HasSuffix(rules, ",") && len(rest) > 0 {
		rules, rest = rules+rest[0], rest[1:]
	}
	reason := strings.TrimLeft(strings.Join(rest, " "), "-:–— ")
	if !strings.ContainsFunc(reason, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		reason = ""
	}
	return Comment{Line: line, Rules: strings.Split(strings.TrimSuffix(rules, ":"), ","), Reason: reason}, true
}
