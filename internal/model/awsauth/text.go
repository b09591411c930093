package awsauth

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// passage is a stretch of YAML in a heredoc or a file.
type passage struct {
	path       string
	src        []byte
	start, end int
}

// inText reports whether a list or a map was decoded from text, and so has no Terraform expression.
func inText(v value.Value) bool { return v.Origin() != nil && v.Origin().Expr == nil }

func textAt(site *value.Site) passage {
	if site == nil || site.Home == nil {
		return passage{}
	}
	return passage{site.Range.Filename, site.Home.Read(site.Range.Filename), site.Range.Start.Byte, site.Range.End.Byte}
}

func (p passage) String() string { return string(p.src[p.start:p.end]) }

func (p passage) replace(start, end int, text string) edit.Change {
	if p.path == "" {
		return edit.Change{}
	}
	return edit.Bytes(p.src, hcl.Range{Filename: p.path, Start: hcl.Pos{Byte: start}, End: hcl.Pos{Byte: end}}, text)
}

func (p passage) insert(at int, text string) edit.Change { return p.replace(at, at, text) }

// replaceBefore replaces a mark that only white space parts from the passage.
func (p passage) replaceBefore(mark, text string) edit.Change {
	before := bytes.TrimRight(p.src[:p.start], " \t\r\n")
	if !bytes.HasSuffix(before, []byte(mark)) {
		return edit.Change{}
	}
	return p.replace(len(before)-len(mark), len(before), text)
}

// lineEnd returns where the line that holds an offset ends, before its line break.
func (p passage) lineEnd(offset int) int {
	if n := bytes.IndexAny(p.src[offset:], "\r\n"); n >= 0 {
		return offset + n
	}
	return len(p.src)
}

var blockMargin = lazy.Regexp(`^[ \t]*(- +)?$`)

// indent returns what lines a sibling up with the passage. It reports false unless the passage opens a line of
// block-style YAML.
func (p passage) indent() (string, bool) {
	margin := string(p.src[bytes.LastIndexByte(p.src[:p.start], '\n')+1 : p.start])
	block := p.start < p.end && !strings.ContainsRune(`[{"$`, rune(p.src[p.start]))
	return strings.Replace(margin, "-", " ", 1), block && blockMargin().MatchString(margin)
}

// addLines writes lines, lined up with the passage, below the line that holds an offset.
func (p passage) addLines(below int, lines ...string) edit.Change {
	indent, ok := p.indent()
	if !ok {
		return edit.Change{}
	}
	return p.insert(p.lineEnd(below), "\n"+indent+strings.Join(lines, "\n"+indent))
}

// keyOf returns where a map that was decoded from text spells a key.
func keyOf(in value.Value, key string) (passage, bool) {
	p := textAt(in.Origin())
	at := regexp.MustCompile(`(?m)(?:^|[\s{,"'])(` + regexp.QuoteMeta(key) + `)["']?:`).FindStringSubmatchIndex(p.String())
	if at == nil {
		return passage{}, false
	}
	return passage{p.path, p.src, p.start + at[2], p.start + at[3]}, true
}
