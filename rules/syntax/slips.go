package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/terraform"
)

// slip returns the typing mistake behind a parser's complaint that points elsewhere or misleads, or nil.
func (s tokenScan) slip(complaint *terraform.SyntaxError) *terraform.SyntaxError {
	if fault := s.brokenHeredocStart(complaint.Range.Start.Line); fault != nil {
		return fault
	}
	i := slices.IndexFunc(s.tokens, func(t hclsyntax.Token) bool { return t.Range.Start.Byte == complaint.Range.Start.Byte })
	switch {
	case s.is(i, hclsyntax.TokenEOF):
		return s.endlessHeredoc()
	case s.startsInterpolation(i) && s.lineHas(i, hclsyntax.TokenQuotedNewline):
		return mistake(complaint.Range, "the string around this ${...} lacks its opening quote")
	case s.startsInterpolation(i) && s.followsString(i):
		return mistake(complaint.Range, `a quote ends the string before this ${...}; write a quote inside a string as \"`)
	case s.is(i, hclsyntax.TokenOQuote) && s.is(s.closers[i]+1, hclsyntax.TokenEqual) && s.count(hclsyntax.TokenCBrace) > s.count(hclsyntax.TokenOBrace):
		return mistake(complaint.Range, "this key stands outside its map, since the file closes more braces than it opens")
	}
	return nil
}

func mistake(at hcl.Range, message string) *terraform.SyntaxError {
	return &terraform.SyntaxError{Range: at, Message: message}
}

// brokenHeredocStart finds a << up to a line that opens no heredoc, so that the text under it is read as code.
func (s tokenScan) brokenHeredocStart(line int) *terraform.SyntaxError {
	for i := 0; i < len(s.tokens) && s.tokens[i].Range.Start.Line <= line; i++ {
		// A longer run is the marker of a merge conflict.
		if s.is(i, hclsyntax.TokenLessThan) && s.is(i+1, hclsyntax.TokenLessThan) && !s.is(i-1, hclsyntax.TokenLessThan) && !s.is(i+2, hclsyntax.TokenLessThan) {
			return mistake(s.span(i, i+1), "a heredoc's marker must follow << at once, without quotes, and end its line, with not even a space after it")
		}
	}
	return nil
}

// endlessHeredoc finds the heredoc that runs to the end of the file.
func (s tokenScan) endlessHeredoc() *terraform.SyntaxError {
	for i, token := range s.tokens {
		if _, closed := s.closers[i]; token.Type == hclsyntax.TokenOHeredoc && !closed {
			marker := strings.TrimSpace(strings.TrimLeft(string(token.Bytes), "<-"))
			return mistake(startOf(token.Range), fmt.Sprintf("this heredoc does not end; close it with a line that holds only %q", marker))
		}
	}
	return nil
}

// lineHas reports whether a token of a type starts after an index, on the same line.
func (s tokenScan) lineHas(i int, wanted hclsyntax.TokenType) bool {
	for line := s.tokens[i].Range.Start.Line; i < len(s.tokens) && s.tokens[i].Range.Start.Line == line; i++ {
		if s.is(i, wanted) {
			return true
		}
	}
	return false
}

// followsString reports whether no space or separator stands between the end of a string and the token at an index.
func (s tokenScan) followsString(i int) bool {
	for ; i > 0 && between(s.tokens[i-1].Range, s.tokens[i].Range).Empty() && !s.is(i-1, beforeExpression...); i-- {
		if s.is(i-1, hclsyntax.TokenCQuote) {
			return true
		}
	}
	return false
}

func (s tokenScan) count(wanted hclsyntax.TokenType) int {
	n := 0
	for _, token := range s.tokens {
		if token.Type == wanted {
			n++
		}
	}
	return n
}
