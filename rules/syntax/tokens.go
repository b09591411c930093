package syntax

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/terraform"
)

// diagnose says why a file does not parse: it returns the file's relics if one of them is why, and else the fault.
func diagnose(file *terraform.File) ([]relic, *terraform.SyntaxError) {
	if file.JSON {
		return nil, file.Error
	}
	s := scan(file)
	if fault := s.slip(file.Error); fault != nil {
		return nil, fault
	}
	relics := slices.Concat(s.bareInterpolations(), s.quotedNames(0, len(s.tokens), nil))
	if !slices.ContainsFunc(relics, func(r relic) bool { return r.at.ContainsOffset(file.Error.Range.Start.Byte) }) {
		return nil, file.Error
	}
	slices.SortFunc(relics, func(a, b relic) int { return a.at.Start.Byte - b.at.Start.Byte })
	return relics, nil
}

// tokenScan is a file that does not parse.
type tokenScan struct {
	source
	tokens hclsyntax.Tokens
	// closers maps the index of each opening brace, quote or heredoc to that of its closing one.
	closers map[int]int
	// loopVariables holds the names that for expressions declare.
	loopVariables map[string]bool
}

func scan(file *terraform.File) tokenScan {
	tokens, _ := hclsyntax.LexConfig(file.Bytes, file.Path, hcl.InitialPos)
	s := tokenScan{file.Bytes, tokens, closersOf(tokens), map[string]bool{}}
	for i := range tokens {
		if s.word(i-1) == "for" || s.word(i+1) == "in" {
			s.loopVariables[s.word(i)] = true
		}
	}
	return s
}

func closersOf(tokens hclsyntax.Tokens) map[int]int {
	closers := map[int]int{}
	for opening, closing := range map[hclsyntax.TokenType]hclsyntax.TokenType{
		hclsyntax.TokenOBrace: hclsyntax.TokenCBrace, hclsyntax.TokenOQuote: hclsyntax.TokenCQuote, hclsyntax.TokenOHeredoc: hclsyntax.TokenCHeredoc,
	} {
		var open []int
		for i, token := range tokens {
			if last := len(open) - 1; token.Type == opening {
				open = append(open, i)
			} else if token.Type == closing && last >= 0 {
				closers[open[last]], open = i, open[:last]
			}
		}
	}
	return closers
}

// is reports whether the token at an index has one of the types.
func (s tokenScan) is(i int, types ...hclsyntax.TokenType) bool {
	return i >= 0 && i < len(s.tokens) && slices.Contains(types, s.tokens[i].Type)
}

// word returns the token at an index if it is a name, and else "".
func (s tokenScan) word(i int) string {
	if !s.is(i, hclsyntax.TokenIdent) {
		return ""
	}
	return string(s.tokens[i].Bytes)
}

// startsInterpolation reports whether the token at an index is the $ of a ${ outside a string.
func (s tokenScan) startsInterpolation(i int) bool {
	return s.is(i, hclsyntax.TokenInvalid) && string(s.tokens[i].Bytes) == "$" && s.is(i+1, hclsyntax.TokenOBrace)
}

func (s tokenScan) span(first, last int) hcl.Range {
	return hcl.RangeBetween(s.tokens[first].Range, s.tokens[last].Range)
}

// What may stand before and after a whole expression.
var (
	beforeExpression = []hclsyntax.TokenType{
		hclsyntax.TokenEqual, hclsyntax.TokenColon, hclsyntax.TokenComma, hclsyntax.TokenNewline, hclsyntax.TokenComment,
		hclsyntax.TokenOParen, hclsyntax.TokenOBrack, hclsyntax.TokenOBrace, hclsyntax.TokenTemplateInterp,
	}
	afterExpression = []hclsyntax.TokenType{
		hclsyntax.TokenComma, hclsyntax.TokenNewline, hclsyntax.TokenComment, hclsyntax.TokenEOF,
		hclsyntax.TokenCParen, hclsyntax.TokenCBrack, hclsyntax.TokenCBrace, hclsyntax.TokenTemplateSeqEnd,
	}
)
