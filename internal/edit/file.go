package edit

import (
	"bytes"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/terraform"
)

const byteOrderMark = "\ufeff"

// file gathers the steps of one Resolve that concern one file.
type file struct {
	path string
	src  []byte
	// body is nil unless the file is in Terraform's native syntax and parses.
	body *hclsyntax.Body
	// parsed is true of any configuration that parses.
	parsed bool
	lexed  map[span]hclsyntax.Tokens
	// top is the top level of body.
	top   *container
	edits []Edit
}

// open returns the file that a step concerns.
func (s step) open() *file {
	f := &file{path: s.path, src: s.src, lexed: map[span]hclsyntax.Tokens{}}
	if terraform.IsNative(s.path) || path.Ext(s.path) == ".json" {
		parsed := s.parse()
		if f.parsed = parsed.Body != nil; f.parsed && !parsed.JSON {
			f.body, f.top = parsed.Body, &container{inside: span{0, len(s.src)}, members: bodyMembers(parsed.Body)}
		}
	}
	return f
}

func (s step) parse() *terraform.File {
	if s.at != nil && s.at.Home != nil {
		if parsed, ok := s.at.Home.Parsed(s.path); ok {
			return parsed
		}
	}
	return terraform.Parse(s.path, s.src)
}

// splice notes an edit, in the file's own line endings.
func (f *file) splice(start, end int, text string) bool {
	if first := bytes.IndexByte(f.src, '\n'); first > 0 && f.src[first-1] == '\r' {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
	}
	f.edits = append(f.edits, Edit{Path: f.path, Start: start, End: end, Text: text})
	return true
}

func (f *file) replace(r hcl.Range, text string) bool {
	return f.splice(r.Start.Byte, r.End.Byte, text)
}

// finish completes and sorts the edits of all the steps, and reports whether they can be made together.
func (f *file) finish() bool {
	for _, c := range f.opened() {
		if !f.rearrange(c) {
			return false
		}
	}
	edits, err := Merge(f.edits)
	f.edits = slices.DeleteFunc(edits, func(e Edit) bool { return string(f.src[e.Start:e.End]) == e.Text })
	return err == nil
}

// tokensFrom returns the tokens that end after an offset. The last is that of the end of its stretch.
func (f *file) tokensFrom(offset int) hclsyntax.Tokens {
	part := f.stretch(offset)
	tokens := f.lexed[part]
	if tokens == nil {
		tokens, _ = hclsyntax.LexConfig(f.src[part.start:part.end], f.path, hcl.Pos{Line: 1, Column: 1, Byte: part.start})
		f.lexed[part] = tokens
	}
	return tokens[sort.Search(len(tokens)-1, func(i int) bool { return tokens[i].Range.End.Byte > offset }):]
}

// lineStart returns where the line of an offset starts.
func (f *file) lineStart(offset int) int {
	start := bytes.LastIndexByte(f.src[:offset], '\n') + 1
	if start == 0 && bytes.HasPrefix(f.src[:offset], []byte(byteOrderMark)) {
		return len(byteOrderMark)
	}
	return start
}

// nextLine returns where the next line starts, taking a comment over several lines as part of its first.
func (f *file) nextLine(offset int) int {
	if next, plain := f.plainLineEnd(offset); plain && blank(f.src[offset:next]) {
		return next
	}
	for _, token := range f.tokensFrom(offset) {
		if bytes.HasSuffix(token.Bytes, []byte("\n")) {
			return token.Range.End.Byte
		}
	}
	return len(f.src)
}

// startsLine reports whether there is only indentation before an offset.
func (f *file) startsLine(offset int) bool { return blank(f.src[f.lineStart(offset):offset]) }

// indentAt returns the indentation of the line of an offset.
func (f *file) indentAt(offset int) string {
	line := f.src[f.lineStart(offset):]
	return string(line[:leadingSpace(line)])
}

// endsHeredoc reports whether a heredoc ends at an offset, so that nothing may follow on its line.
func (f *file) endsHeredoc(offset int) bool {
	return f.tokensFrom(offset - 1)[0].Type == hclsyntax.TokenCHeredoc
}

// commaAfter returns the end of the comma that follows an offset, if one does.
func (f *file) commaAfter(offset int) (int, bool) {
	if rest := bytes.TrimSpace(f.src[offset:]); len(rest) == 0 || !strings.Contains(",#/", string(rest[:1])) {
		return offset, false
	}
	for _, token := range f.tokensFrom(offset) {
		if token.Type == hclsyntax.TokenComma {
			return token.Range.End.Byte, true
		}
		if token.Type != hclsyntax.TokenNewline && token.Type != hclsyntax.TokenComment {
			break
		}
	}
	return offset, false
}

func blank(text []byte) bool { return len(bytes.TrimSpace(text)) == 0 }

func leadingSpace(text []byte) int { return len(text) - len(bytes.TrimLeft(text, " \t")) }
