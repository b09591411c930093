package terraform

import (
	"bytes"
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// HCL's parser recurses, and is quadratic in places. A stack overflow cannot be recovered from and a parse cannot be
// interrupted, so text is measured first.
const (
	maxDepth          = 200
	maxOperators      = 10_000
	maxTemplatePieces = 5_000
	maxNumberLength   = 1_000
	// maxSymbols bounds the memory that the lexer's tokens take.
	maxSymbols = 200_000
	// maxBrackets bounds the depth that a file with errors can reach: recovering from one, the parser may pass over a closer.
	maxBrackets = 20_000
	// maxRescan bounds the bytes that the lexer reads again, looking for the end of comments that have none.
	maxRescan = 100 << 20
	// maxTemplateWork bounds the quadratic cost of all of a file's templates together.
	maxTemplateWork = 2 * maxTemplatePieces * maxTemplatePieces

	// Text within these two is parsed without being lexed first.
	plainBytes   = 128 << 10
	plainOpeners = 2_000
)

var (
	errTooDeep      = limitError(fmt.Sprintf("the file is nested deeper than the limit of %d levels", maxDepth))
	errTooManyOps   = limitError(fmt.Sprintf("the file has more than the limit of %d operators", maxOperators))
	errLongTemplate = limitError(fmt.Sprintf("the file has strings or templates beyond the limit of %d lines or pieces", maxTemplatePieces))
	errLongNumber   = limitError(fmt.Sprintf("the file has a number longer than the limit of %d digits", maxNumberLength))
	errTooDense     = limitError(fmt.Sprintf("the file has more than the limit of %d symbols and line ends", maxSymbols))
	errManyBrackets = limitError(fmt.Sprintf("the file has more than the limit of %d brackets", maxBrackets))
	errOpenComments = limitError("the file has too many /* with no */ after them")
)

type lexer func(src []byte, filename string, start hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics)

// guard returns a limitError if src is not safe to parse. Lexing costs over half of a parse, so it is done only
// when counting bytes leaves a doubt.
func guard(src []byte, lex lexer) error {
	if len(src) > maxFileBytes {
		return errFileTooLarge
	}
	c := count(src)
	switch {
	case c.symbols > maxSymbols:
		return errTooDense
	case rescanned(src) > maxRescan:
		return errOpenComments
	case len(src) <= plainBytes && c.plain():
		return nil
	}
	tokens, _ := lex(src, "", hcl.InitialPos)
	return checkTokens(tokens)
}

// census counts bytes without regard to strings and comments. All but depth are upper bounds on what the lexer would
// find. Closers inside strings can hide depth, but never more than there are openers.
type census struct {
	symbols, openers, depth, operators, pieces, digits int
}

func (c census) plain() bool {
	return c.depth <= maxDepth/2 && c.openers <= plainOpeners && c.operators <= maxOperators &&
		c.pieces <= maxTemplatePieces && c.digits <= maxNumberLength
}

func count(src []byte) census {
	var c census
	depth, digits := 0, 0
	for _, b := range src {
		if '0' <= b && b <= '9' {
			digits++
			c.digits = max(c.digits, digits)
			continue
		}
		digits = 0
		if 'a' <= b|0x20 && b|0x20 <= 'z' || b == ' ' || b == '_' || b >= 0x80 {
			continue
		}
		c.symbols++
		switch b {
		case '(', '[', '{':
			depth++
			c.openers++
			c.depth = max(c.depth, depth)
		case ')', ']', '}':
			depth = max(depth-1, 0)
		case '!', '-', '+', '*', '/', '?', '<', '>', '=', '&', '|':
			c.operators++
		case '\n':
			c.pieces++
		case '$', '%':
			c.operators++
			c.pieces += 2
		}
	}
	return c
}

func rescanned(src []byte) int {
	tail := src[max(bytes.LastIndex(src, []byte("*/")), 0):]
	return bytes.Count(tail, []byte("/*")) * len(tail)
}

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
	closer hclsyntax.TokenType
	pieces int
}

func checkTokens(tokens hclsyntax.Tokens) error {
	open := []level{{closer: hclsyntax.TokenNil}}
	operators, brackets, work := 0, 0, 0
	previous := hclsyntax.TokenNil
	for _, token := range tokens {
		top := &open[len(open)-1]
		if isOperator(previous, token.Type) {
			operators++
		}
		switch token.Type {
		case hclsyntax.TokenStringLit, hclsyntax.TokenQuotedLit:
			top.pieces++
			work += top.pieces
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen:
			brackets++
		}
		switch {
		case len(open) > maxDepth+1:
			return errTooDeep
		case operators > maxOperators:
			return errTooManyOps
		case brackets > maxBrackets:
			return errManyBrackets
		case top.pieces > maxTemplatePieces || work > maxTemplateWork:
			return errLongTemplate
		case token.Type == hclsyntax.TokenNumberLit && len(token.Bytes) > maxNumberLength:
			return errLongNumber
		}
		if closer, opens := closers[token.Type]; opens {
			open = append(open, level{closer: closer})
		} else if token.Type == top.closer && len(open) > 1 {
			open = open[:len(open)-1]
		}
		if token.Type != hclsyntax.TokenNewline && token.Type != hclsyntax.TokenComment {
			previous = token.Type
		}
	}
	return nil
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
