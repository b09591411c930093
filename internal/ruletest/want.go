package ruletest

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

var wantMark = regexp.MustCompile(`(?m)[ \t]*(#|//) want\b.*$`)

// span is a range of lines.
type span struct {
	path        string
	first, last int
}

func withoutMarks(files Files) Files {
	clean := Files{}
	for name, text := range files {
		clean[name] = wantMark.ReplaceAllString(text, "")
	}
	return clean
}

// wantedSpans returns the top-level blocks and attributes that hold a mark. A file that is not HCL is one span.
func wantedSpans(files Files) []span {
	var wanted []span
	for name, text := range files {
		lines := strings.Split(text, "\n")
		spans := []span{{name, 1, len(lines)}}
		if terraform.IsNative(name) {
			spans = topLevelSpans(name, text)
		}
		for _, s := range spans {
			if slices.ContainsFunc(lines[s.first-1:s.last], wantMark.MatchString) {
				wanted = append(wanted, s)
			}
		}
	}
	return wanted
}

// topLevelSpans works on tokens, because some cases do not parse.
func topLevelSpans(name, text string) []span {
	tokens, _ := hclsyntax.LexConfig([]byte(wantMark.ReplaceAllString(text, "")), name, hcl.InitialPos)
	var spans []span
	first, depth := 1, 0
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen:
			depth++
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen:
			depth--
		case hclsyntax.TokenNewline, hclsyntax.TokenComment, hclsyntax.TokenEOF:
			if line := token.Range.Start.Line; line >= first && (depth <= 0 || token.Type == hclsyntax.TokenEOF) {
				spans, first = append(spans, span{name, first, line}), line+1
			}
		}
	}
	return spans
}

// pointsAt reports whether the finding, or a place related to it, starts in one of the spans.
func pointsAt(f checks.Finding, spans []span) bool {
	places := append([]checks.Note{{Path: f.Path, StartLine: f.StartLine}}, f.Related...)
	return slices.ContainsFunc(places, func(n checks.Note) bool {
		return slices.ContainsFunc(spans, func(s span) bool { return n.Path == s.path && s.first <= n.StartLine && n.StartLine <= s.last })
	})
}
