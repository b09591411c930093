package syntax

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
)

// bareInterpolations finds each ${ outside a string.
func (s tokenScan) bareInterpolations() []relic {
	var relics []relic
	for i := range s.tokens {
		end, closed := s.closers[i+1]
		if !closed || !s.startsInterpolation(i) {
			continue
		}
		r := relic{
			at: s.span(i, end), cause: "unparsable", symptom: "Invalid character",
			message: "${...} stands outside a string here, so the file does not parse and every Terraform command will fail; write the expression on its own",
		}
		switch {
		case end == i+3 && s.isPlaceholder(i+2):
			r.message = "${...} stands outside a string here and names nothing of Terraform's, so the file does not parse and every Terraform command will fail; fill the placeholder in"
		case !s.is(i-1, beforeExpression...):
			// Beside other text it was meant as part of a string, and ${a}-b without its braces would name something else.
		case s.is(end+1, afterExpression...):
			r.change = edit.All(s.replace(s.span(i, i+1), ""), s.replace(s.span(end, end), ""))
		case s.is(end+1, hclsyntax.TokenEqual):
			r.change = edit.All(s.replace(s.span(i, i+1), "("), s.replace(s.span(end, end), ")"))
		}
		relics = append(relics, r)
	}
	return relics
}

// isPlaceholder reports whether the token at an index is a name that means nothing on its own, as it is neither a
// constant nor the variable of a for expression.
func (s tokenScan) isPlaceholder(i int) bool {
	name := s.word(i)
	return name != "" && !slices.Contains([]string{"true", "false", "null"}, name) && !s.loopVariables[name]
}

// mapNames are the arguments that Terraform 0.11 let people write as blocks with quoted keys.
var mapNames = []string{"tags", "labels", "annotations", "data", "binary_data", "vars", "default", "match_labels", "node_selector", "triggers"}

// maxDepth is far beyond real code, and keeps a hostile file from exhausting the stack.
const maxDepth = 200

// quotedNames finds the arguments with quoted names in the body between two indexes. The blocks around it start
// at headers, outermost first.
func (s tokenScan) quotedNames(start, end int, headers []int) []relic {
	var relics []relic
	for i := start; i < end && len(headers) < maxDepth; i++ {
		first := i
		for s.is(i, hclsyntax.TokenIdent, hclsyntax.TokenOQuote) {
			i = max(i, s.closers[i]) + 1
		}
		switch closer, opens := s.closers[i]; {
		case opens:
			relics = append(relics, s.quotedNames(i+1, closer, append(slices.Clip(headers), first))...)
			i = closer
		case s.is(i, hclsyntax.TokenEqual):
			if s.is(first, hclsyntax.TokenOQuote) && s.closers[first] == i-1 {
				relics = append(relics, s.quotedName(first, headers))
			}
			i = s.expressionEnd(i, end)
		}
	}
	return relics
}

func (s tokenScan) quotedName(i int, headers []int) relic {
	r := relic{
		at: s.span(i, s.closers[i]), cause: "unparsable", symptom: "Argument names must not be quoted",
		message: "this argument's name is in quotes, so the file does not parse and every Terraform command will fail; drop the quotes, or assign the map around it with =",
	}
	name := strings.Trim(s.text(r.at), `"`)
	switch last := len(headers) - 1; {
	case last >= 0 && s.isMap(headers):
		r.change = s.replace(between(s.tokens[headers[last]].Range, s.tokens[headers[last]+1].Range), " = ")
	case hclsyntax.ValidIdentifier(name) && (last < 1 || name == strings.ToLower(name)): // No provider's argument has a capital.
		r.change = s.replace(r.at, name)
	}
	return r
}

// isMap reports whether the innermost of some blocks is meant for a map: by its name, or as no block can stand there.
func (s tokenScan) isMap(headers []int) bool {
	header := headers[len(headers)-1]
	onlyArguments := len(headers) == 2 && (s.word(headers[0]) == "module" || s.word(headers[0]) == "locals")
	return s.is(header+1, hclsyntax.TokenOBrace) && (onlyArguments || slices.Contains(mapNames, s.word(header)))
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
