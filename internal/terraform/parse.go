package terraform

import (
	"bytes"
	"errors"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/lazy"
)

// Parse parses text that is in no tree, under the same guard as a file. The result has no Body if it does not parse.
func Parse(name string, src []byte) *File {
	file, _ := parseFile(name, src, hclsyntax.ParseConfig)
	return file
}

// ParseTemplate parses text as a template, under the same guard as a file. Its ranges name filename.
func ParseTemplate(src []byte, filename string) (hclsyntax.Expression, error) {
	return parseText(src, filename, hcl.InitialPos, hclsyntax.LexTemplate, hclsyntax.ParseTemplate)
}

// ParseExpression parses text as one expression, under the same guard as a file. Its ranges name filename.
func ParseExpression(src []byte, filename string) (hclsyntax.Expression, error) {
	return parseText(src, filename, hcl.InitialPos, hclsyntax.LexExpression, hclsyntax.ParseExpression)
}

type parser func(src []byte, filename string, start hcl.Pos) (hclsyntax.Expression, hcl.Diagnostics)

func parseText(src []byte, filename string, start hcl.Pos, lex lexer, parse parser) (hclsyntax.Expression, error) {
	if err := guard(src, lex); err != nil {
		return nil, err
	}
	expr, diagnostics := parse(src, filename, start)
	if diagnostics.HasErrors() {
		return nil, firstError(filename, diagnostics)
	}
	return expr, nil
}

type fileParser func(src []byte, filename string, start hcl.Pos) (*hcl.File, hcl.Diagnostics)

// parseFile always returns a file. Its error is the limit that left the file unparsed.
func parseFile(name string, src []byte, native fileParser) (*File, error) {
	file := &File{Path: name, Bytes: src, JSON: strings.HasSuffix(name, ".json")}
	if isUTF16(src) {
		file.Error = errorAt(name, src, 0, 0, "the file is saved as UTF-16, and Terraform reads only UTF-8")
		return file, nil
	}
	parse := native.guarded
	if file.JSON {
		parse = parseJSON
	}
	text := src
	if path.Base(name) == LockFile {
		text = withoutHashes(src)
	}
	body, err := parse(name, text)
	if fault, ok := errors.AsType[*SyntaxError](err); ok {
		file.Error = rootCause(name, src, fault)
		return file, nil
	}
	file.Body = body
	return file, err
}

func (parse fileParser) guarded(name string, src []byte) (*hclsyntax.Body, error) {
	if err := guard(src, hclsyntax.LexConfig); err != nil {
		return nil, err
	}
	file, diagnostics := parse(src, name, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, firstError(name, diagnostics)
	}
	return file.Body.(*hclsyntax.Body), nil
}

func firstError(name string, diagnostics hcl.Diagnostics) *SyntaxError {
	first := diagnostics[0]
	fault := &SyntaxError{
		Range:   hcl.Range{Filename: name, Start: hcl.InitialPos, End: hcl.InitialPos},
		Message: strings.TrimSuffix(first.Summary+": "+strings.Join(strings.Fields(first.Detail), " "), ": "),
	}
	if first.Subject != nil {
		fault.Range = *first.Subject
	}
	return fault
}

var conflictMarker = lazy.Regexp(`(?m)^(?:<{7}|>{7})(?: [^\r\n]*)?\r?$`)

// rootCause replaces the parser's complaint when a plainer cause lies behind it.
func rootCause(name string, src []byte, fault *SyntaxError) *SyntaxError {
	if at := conflictMarker().FindIndex(src); at != nil {
		return errorAt(name, src, at[0], at[0]+len("<<<<<<<"), "the file still has the markers of a merge conflict")
	}
	if !utf8.Valid(src) && !utf8.Valid(fault.Range.SliceBytes(src)) {
		return &SyntaxError{fault.Range, "the file has bytes that are not UTF-8, the only encoding that Terraform reads"}
	}
	return fault
}

func isUTF16(src []byte) bool {
	return bytes.HasPrefix(src, []byte{0xff, 0xfe}) || bytes.HasPrefix(src, []byte{0xfe, 0xff}) ||
		len(src) >= 4 && (src[0] == 0 && src[2] == 0 || src[1] == 0 && src[3] == 0)
}

func errorAt(name string, src []byte, start, end int, message string) *SyntaxError {
	c := cursor{src: src, pos: hcl.InitialPos}
	return &SyntaxError{hcl.Range{Filename: name, Start: c.advance(start), End: c.advance(end)}, message}
}

// cursor turns byte offsets, asked for in rising order, into positions.
type cursor struct {
	src []byte
	pos hcl.Pos
}

func (c *cursor) advance(offset int) hcl.Pos {
	for ; c.pos.Byte < offset; c.pos.Byte++ {
		if b := c.src[c.pos.Byte]; b == '\n' {
			c.pos.Line, c.pos.Column = c.pos.Line+1, 1
		} else if utf8.RuneStart(b) {
			c.pos.Column++
		}
	}
	return c.pos
}
