package terraform

import "github.com/hashicorp/hcl/v2/hclsyntax"

var closers = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOParen:          hclsyntax.TokenCParen,
	hclsyntax.TokenOBrack:          hclsyntax.TokenCBrack,
	hclsyntax.TokenOBrace:          hclsyntax.TokenCBrace,
	hclsyntax.TokenOQuote:          hclsyntax.TokenCQuote,
	hclsyntax.TokenOHeredoc:        hclsyntax.TokenCHeredoc,
	hclsyntax.TokenTemplateInterp:  hclsyntax.TokenTemplateSeqEnd,
	hclsyntax.TokenTemplateControl: hclsyntax.TokenTemplateSeqEnd,
}

// level is an open bracket, string or interpolation.
type level struct {
	closer       hclsyntax.TokenType
	line, pieces int
}

// tally is what the tokens so far will cost the parser.
type tally struct {
	open                                  []level
	operators, brackets, lateBraces, work int
	// previous is the last token that is neither a line end nor a comment.
	previous hclsyntax.Token
}

func checkTokens(tokens hclsyntax.Tokens) error {
	t := tally{open: []level{{closer: hclsyntax.TokenNil}}}
	for _, token := range tokens {
		if token.Type == hclsyntax.TokenNewline || token.Type == hclsyntax.TokenComment {
			continue
		}
		t.add(token)
		switch {
		case len(t.open) > maxDepth+1:
			return errTooDeep
		case t.operators > maxOperators:
			return errTooManyOps
		case t.brackets > maxBrackets:
			return errManyBrackets
		case t.lateBraces > maxLateBraces:
			return errLateBraces
		case t.open[len(t.open)-1].pieces > maxTemplatePieces || t.work > maxTemplateWork:
			return errLongTemplate
		case token.Type == hclsyntax.TokenNumberLit && len(token.Bytes) > maxNumberLength:
			return errLongNumber
		}
	}
	return nil
}

func (t *tally) add(token hclsyntax.Token) {
	top, line := &t.open[len(t.open)-1], token.Range.Start.Line
	if isOperator(t.previous.Type, token.Type) {
		t.operators++
	}
	switch token.Type {
	case hclsyntax.TokenStringLit, hclsyntax.TokenQuotedLit:
		top.pieces++
		t.work += top.pieces
	case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen:
		t.brackets++
	case hclsyntax.TokenCBrace:
		if line > top.line && line == t.previous.Range.End.Line {
			t.lateBraces++
		}
	}
	if closer, opens := closers[token.Type]; opens {
		t.open = append(t.open, level{closer: closer, line: line})
	} else if token.Type == top.closer && len(t.open) > 1 {
		t.open = t.open[:len(t.open)-1]
	}
	t.previous = token
}

// isOperator reports whether a token can make an expression deeper without leaving a bracket open.
func isOperator(previous, token hclsyntax.TokenType) bool {
	switch token {
	case hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenPlus, hclsyntax.TokenStar, hclsyntax.TokenSlash,
		hclsyntax.TokenPercent, hclsyntax.TokenQuestion, hclsyntax.TokenAnd, hclsyntax.TokenOr,
		hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual, hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq,
		hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq, hclsyntax.TokenTemplateControl:
		return true
	case hclsyntax.TokenOBrack: // An index, not a list.
		return previous == hclsyntax.TokenCBrack || previous == hclsyntax.TokenIdent || previous == hclsyntax.TokenNumberLit
	default:
		return false
	}
}
