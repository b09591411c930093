package syntax

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// legacyTokens returns the relics in a file that does not parse, provided that one of them is why.
func legacyTokens(file *terraform.File) []relic {
	if file.JSON {
		return nil
	}
	tokens, _ := hclsyntax.LexConfig(file.Bytes, file.Path, hcl.InitialPos)
	s := tokenScan{source: file.Bytes, tokens: tokens, closers: closersOf(tokens)}
	relics := slices.Concat(s.bareInterpolations(), s.quotedNames(0, len(tokens), -1, 0))
	if !slices.ContainsFunc(relics, func(r relic) bool { return r.at.Start.Line == file.Error.Range.Start.Line }) {
		return nil
	}
	slices.SortFunc(relics, func(a, b relic) int { return a.at.Start.Byte - b.at.Start.Byte })
	return relics
}

type tokenScan struct {
	source
	tokens hclsyntax.Tokens
	// closers maps the index of each opening brace or quote to that of its closing one.
	closers map[int]int
}

func closersOf(tokens hclsyntax.Tokens) map[int]int {
	closers := map[int]int{}
	for opening, closing := range map[hclsyntax.TokenType]hclsyntax.TokenType{hclsyntax.TokenOBrace: hclsyntax.TokenCBrace, hclsyntax.TokenOQuote: hclsyntax.TokenCQuote} {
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

// bareInterpolations finds each ${ outside a string.
func (s tokenScan) bareInterpolations() []relic {
	var relics []relic
	for i, token := range s.tokens {
		end, closed := s.closers[i+1]
		if token.Type != hclsyntax.TokenInvalid || string(token.Bytes) != "$" || !closed || !s.is(i+1, hclsyntax.TokenOBrace) {
			continue
		}
		r := relic{
			at: s.span(i, end), cause: "unparsable", symptom: "Invalid character",
			message: "${...} stands outside a string here, so the file does not parse and every Terraform command will fail; write the expression on its own",
		}
		// Beside other text it was meant as part of a string, and ${a}-b without its braces would name something else.
		if s.is(i-1, beforeExpression...) && s.is(end+1, afterExpression...) {
			r.change = edit.All(s.replace(s.span(i, i+1), ""), s.replace(s.span(end, end), ""))
		} else if s.is(i-1, beforeExpression...) && s.is(end+1, hclsyntax.TokenEqual) {
			r.change = edit.All(s.replace(s.span(i, i+1), "("), s.replace(s.span(end, end), ")"))
		}
		relics = append(relics, r)
	}
	return relics
}

// mapNames are the arguments that Terraform 0.11 let people write as blocks with quoted keys.
var mapNames = []string{"tags", "labels", "annotations", "data", "binary_data", "vars", "default", "match_labels", "node_selector", "triggers"}

// maxDepth is far beyond real code, and keeps a hostile file from exhausting the stack.
const maxDepth = 200

// quotedNames finds the arguments with quoted names in the body between two indexes. Its block starts at header.
func (s tokenScan) quotedNames(start, end, header, depth int) []relic {
	var relics []relic
	for i := start; i < end && depth < maxDepth; i++ {
		first := i
		for s.is(i, hclsyntax.TokenIdent, hclsyntax.TokenOQuote) {
			i = max(i, s.closers[i]) + 1
		}
		switch closer, opens := s.closers[i]; {
		case opens:
			relics = append(relics, s.quotedNames(i+1, closer, first, depth+1)...)
			i = closer
		case s.is(i, hclsyntax.TokenEqual):
			if s.is(first, hclsyntax.TokenOQuote) && s.closers[first] == i-1 {
				relics = append(relics, s.quotedName(first, header))
			}
			i = s.expressionEnd(i, end)
		}
	}
	return relics
}

func (s tokenScan) quotedName(i, header int) relic {
	r := relic{
		at: s.span(i, s.closers[i]), cause: "unparsable", symptom: "Argument names must not be quoted",
		message: "this argument's name is in quotes, so the file does not parse and every Terraform command will fail; drop the quotes, or assign the map around it with =",
	}
	name := strings.Trim(s.text(r.at), `"`)
	if header >= 0 && s.is(header+1, hclsyntax.TokenOBrace) && slices.Contains(mapNames, string(s.tokens[header].Bytes)) {
		r.change = s.replace(between(s.tokens[header].Range, s.tokens[header+1].Range), " = ")
	} else if hclsyntax.ValidIdentifier(name) {
		r.change = s.replace(r.at, name)
	}
	return r
}

// expressionEnd returns the index of the line break that ends an argument.
func (s tokenScan) expressionEnd(i, end int) int {
	for depth := 0; i < end; i++ {
		switch token := s.tokens[i]; token.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			depth++
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
			depth--
		case hclsyntax.TokenNewline, hclsyntax.TokenComment:
			if depth <= 0 && token.Bytes[len(token.Bytes)-1] == '\n' {
				return i
			}
		}
	}
	return end
}
