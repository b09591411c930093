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
	// Recovering from an error, the parser may pass over a closer, and so nest deeper than the tokens show. It does so
	// most readily with a brace that ends a line of other code.
	maxBrackets   = 20_000
	maxLateBraces = 2_000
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
	errLateBraces   = limitError(fmt.Sprintf("the file closes more than the limit of %d blocks on a line of other code", maxLateBraces))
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

// plainByte holds the letters and the like, which make up most of a file and which no limit counts.
var plainByte = func() (plain [256]bool) {
	for b := range plain {
		plain[b] = 'a' <= b|0x20 && b|0x20 <= 'z' || b == ' ' || b == '_' || b >= 0x80
	}
	return plain
}()

func count(src []byte) census {
	var c census
	depth, digits := 0, 0
	for _, b := range src {
		if plainByte[b] {
			digits = 0
			continue
		}
		if '0' <= b && b <= '9' {
			digits++
			c.digits = max(c.digits, digits)
			continue
		}
		digits = 0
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
	if !bytes.Contains(src, []byte("/*")) {
		return 0
	}
	tail := src[max(bytes.LastIndex(src, []byte("*/")), 0):]
	return bytes.Count(tail, []byte("/*")) * len(tail)
}
