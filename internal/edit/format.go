package edit

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
)

// formatted returns the edits with what keeps the parts of the file that were in `terraform fmt` form in it.
func (f *file) formatted() []Edit {
	edits := f.edits
	if f.body == nil {
		return edits
	}
	var result []Edit
	for _, region := range f.regions() {
		for len(edits) > 0 && edits[0].Start < region.start {
			result, edits = append(result, edits[0]), edits[1:]
		}
		inside := 0
		for inside < len(edits) && edits[inside].End <= region.end {
			inside++
		}
		if inside > 0 && (inside == len(edits) || edits[inside].Start >= region.end) {
			result, edits = append(result, f.format(region, edits[:inside])...), edits[inside:]
		}
	}
	return append(result, edits...)
}

// regions returns the lines that are formatted independently: each top-level block, and each run of arguments.
func (f *file) regions() []span {
	var regions []span
	for _, m := range f.top.members {
		lines := span{f.lineStart(m.start), len(f.src)}
		if i := bytes.IndexByte(f.src[m.end:], '\n'); i >= 0 {
			lines.end = m.end + i + 1
		}
		if last := len(regions) - 1; last >= 0 && m.block == nil && regions[last].end >= lines.start {
			regions[last].end = lines.end
		} else {
			regions = append(regions, lines)
		}
	}
	return regions
}

// fresh is the source of a byte that an edit wrote.
const fresh = -1

// format returns the edits of a region together with those of its spacing. Formatting changes only runs of spaces, so
// every other byte can be traced to where it came from, and only what really changes becomes an edit.
func (f *file) format(region span, edits []Edit) []Edit {
	if !slices.ContainsFunc(edits, f.mayShiftLayout) {
		return edits
	}
	form := hclwrite.Format
	if part, block := f.paragraphs(edits); block != nil {
		region, form = part, formatInBlock
	}
	text, sources := f.traced(region, edits)
	want := form(text)
	if before := f.src[region.start:region.end]; bytes.Equal(want, text) || !bytes.Equal(form(before), before) {
		return edits
	}
	wanted := make([]int, 0, len(want))
	for i := 0; len(wanted) < len(want); {
		rest := want[len(wanted):]
		had, has := leadingSpace(text[i:]), leadingSpace(rest)
		switch {
		case !bytes.Equal(text[i:i+had], rest[:has]):
			wanted, i = append(wanted, slices.Repeat([]int{fresh}, has)...), i+had
		case has > 0:
			wanted, i = append(wanted, sources[i:i+had]...), i+had
		case i < len(text) && text[i] == rest[0]:
			wanted, i = append(wanted, sources[i]), i+1
		default:
			return edits
		}
	}
	return f.untraced(region, want, wanted)
}

// mayShiftLayout is false of the commonest edit, which swaps one plain string at the end of a line for another.
func (f *file) mayShiftLayout(e Edit) bool {
	next, _ := f.plainLineEnd(e.End)
	return !plainString().MatchString(e.Text) || !plainString().Match(f.src[e.Start:e.End]) || !blank(f.src[e.End:next])
}

// formatInBlock formats whole lines of the body of a top-level block.
func formatInBlock(lines []byte) []byte {
	const open, shut = "b {\n", "}\n"
	block := hclwrite.Format(slices.Concat([]byte(open), lines, []byte(shut)))
	return bytes.TrimSuffix(bytes.TrimPrefix(block, []byte(open)), []byte(shut))
}

// traced returns a region after its edits, and the offset that each byte had before.
func (f *file) traced(region span, edits []Edit) (text []byte, sources []int) {
	next := region.start
	for _, e := range append(slices.Clip(edits), Edit{Start: region.end, End: region.end}) {
		for ; next < e.Start; next++ {
			text, sources = append(text, f.src[next]), append(sources, next)
		}
		text, sources = append(text, e.Text...), append(sources, slices.Repeat([]int{fresh}, len(e.Text))...)
		next = e.End
	}
	return text, sources
}

// untraced is the reverse of traced.
func (f *file) untraced(region span, text []byte, sources []int) []Edit {
	var edits []Edit
	next, written := region.start, 0
	for i, source := range append(sources, region.end) {
		if source == fresh {
			continue
		}
		if source > next || i > written {
			edits = append(edits, Edit{Path: f.path, Start: next, End: source, Text: string(text[written:i])})
		}
		next, written = source+1, i+1
	}
	return edits
}

// tidy returns code in `terraform fmt` form.
func tidy(code string) string {
	code = strings.TrimSpace(strings.ReplaceAll(code, "\r\n", "\n"))
	return strings.TrimSuffix(string(hclwrite.Format([]byte(code+"\n"))), "\n")
}

// indented returns code with indent before each line but the first. A heredoc that keeps its indentation gets none.
func indented(code, indent string) string {
	tokens, _ := hclsyntax.LexConfig([]byte(code+"\n"), "", hcl.InitialPos)
	lines := strings.Split(code, "\n")
	exact := make([]bool, len(lines)+1)
	opened := 0
	for _, token := range tokens {
		switch line := token.Range.Start.Line; {
		case token.Type == hclsyntax.TokenOHeredoc && !bytes.HasPrefix(token.Bytes, []byte("<<-")):
			opened = line
		case token.Type == hclsyntax.TokenCHeredoc && opened > 0:
			for ; opened < line; opened++ {
				exact[opened] = true
			}
			opened = 0
		}
	}
	for i := 1; i < len(lines); i++ {
		if strings.TrimSpace(lines[i]) != "" && !exact[i] {
			lines[i] = indent + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}
