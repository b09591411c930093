package syntax

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// addEquals turns a block into an argument whose value is an object.
func (s source) addEquals(block *hclsyntax.Block) edit.Change {
	if len(block.Labels) > 0 {
		return edit.Change{}
	}
	return s.replace(between(block.TypeRange, block.OpenBraceRange), " = ")
}

// asArgument turns the blocks of one setting into its argument, in the place of the first.
func (s source) asArgument(body *hclsyntax.Body, blocks []*hclsyntax.Block, to setting) edit.Change {
	first := blocks[0]
	if body.Attributes[to.argument] != nil || len(blocks) > 1 && !to.repeated {
		return edit.Change{}
	}
	if !to.repeated && first.Type != "dynamic" {
		change := s.addEquals(first)
		if inner := blocksOf(first.Body, to.inner); len(inner) > 0 {
			change = edit.All(change, s.asArgument(first.Body, inner, setting{block: to.inner, argument: to.inner}))
		}
		return change
	}
	list, ok := s.listOf(blocks)
	if !ok {
		return edit.Change{}
	}
	if !to.repeated {
		list = "one(" + list + ")"
	}
	changes := []edit.Change{edit.Rewrite(s, first.Range(), to.argument+" = "+list)}
	for _, block := range blocks[1:] {
		changes = append(changes, s.replace(s.withLeadingLines(block), s.lineBreakFor(block)))
	}
	return edit.All(changes...)
}

// listOf returns an expression for the objects that blocks give, in order, with the comments that move with them.
func (s source) listOf(blocks []*hclsyntax.Block) (string, bool) {
	var lists []string
	open := false
	for i, block := range blocks {
		comments := ""
		if i > 0 {
			if comments = strings.TrimSpace(s.text(between(startOf(s.withLeadingLines(block)), block.TypeRange))); comments != "" {
				comments += "\n"
			}
		}
		code, ok := s.objectOf(block)
		if block.Type == "dynamic" {
			code, ok = s.loopOf(block)
		}
		switch last := len(lists) - 1; {
		case !ok:
			return "", false
		case block.Type == "dynamic":
			lists, open = append(lists, comments+code), false
		case open:
			lists[last] = strings.TrimSuffix(lists[last], "]") + comments + code + ",\n]"
		default:
			lists, open = append(lists, "[\n"+comments+code+",\n]"), true
		}
	}
	if len(lists) == 1 {
		return lists[0], true
	}
	return "concat(\n" + strings.Join(lists, ",\n") + ",\n)", true
}

// lineBreakFor returns what must stay of a block that moves, so that a comment after it keeps a line of its own.
func (s source) lineBreakFor(block *hclsyntax.Block) string {
	rest, _, _ := bytes.Cut(s[block.Range().End.Byte:], []byte("\n"))
	if len(bytes.TrimSpace(rest)) > 0 {
		return "\n"
	}
	return ""
}

func startOf(r hcl.Range) hcl.Range {
	return hcl.Range{Filename: r.Filename, Start: r.Start, End: r.Start}
}

// withLeadingLines returns the range of a block with the comments right above it and the line breaks before those.
func (s source) withLeadingLines(block *hclsyntax.Block) hcl.Range {
	r := block.Range()
	for {
		before := bytes.TrimRight(s[:r.Start.Byte], " \t\r\n")
		line := bytes.TrimLeft(before[bytes.LastIndexByte(before, '\n')+1:], " \t")
		adjacent := bytes.Count(s[len(before):r.Start.Byte], []byte("\n")) == 1
		if !adjacent || !bytes.HasPrefix(line, []byte("#")) && !bytes.HasPrefix(line, []byte("//")) {
			r.Start.Byte = len(before)
			return r
		}
		r.Start.Byte = len(before) - len(line)
	}
}

func (s source) objectOf(block *hclsyntax.Block) (string, bool) {
	return s.text(hcl.RangeBetween(block.OpenBraceRange, block.CloseBraceRange)), len(block.Labels)+len(block.Body.Blocks) == 0
}

var shortNames = lazy.Regexp(`\b[kv]\b`)

// loopOf returns the for expression that does what a dynamic block does.
func (s source) loopOf(block *hclsyntax.Block) (string, bool) {
	each, content := block.Body.Attributes["for_each"], blocksOf(block.Body, "content")
	if each == nil || len(content) != 1 || s.hasCommentsAround(block, content[0]) {
		return "", false
	}
	iterator := nameOf(block)
	if named := block.Body.Attributes["iterator"]; named != nil {
		iterator = hcl.ExprAsKeyword(named.Expr)
	}
	object, ok := s.objectOf(content[0])
	names := map[string]string{"key": "k", "value": "v"}
	if shortNames().MatchString(object) {
		names = map[string]string{"key": iterator + "_key", "value": iterator + "_value"}
	}
	object, renamed := withNames(object, iterator, names)
	return fmt.Sprintf("[\nfor %s, %s in %s : %s\n]", names["key"], names["value"], s.text(each.Expr.Range()), object), ok && renamed
}

// hasCommentsAround reports whether a dynamic block has comments outside its arguments and its content.
func (s source) hasCommentsAround(block, content *hclsyntax.Block) bool {
	rest := strings.Replace(s.text(block.Range()), s.text(content.Range()), "", 1)
	for _, argument := range block.Body.Attributes {
		rest = strings.Replace(rest, s.text(argument.Range()), "", 1)
	}
	return strings.ContainsAny(rest, "#/")
}

// withNames returns code with names in place of the key and the value of an iterator.
func withNames(code, iterator string, names map[string]string) (string, bool) {
	expr, err := terraform.ParseExpression([]byte(code), "")
	if err != nil {
		return "", false
	}
	var edits []edit.Edit
	for _, use := range slices.DeleteFunc(expr.Variables(), func(t hcl.Traversal) bool { return t.RootName() != iterator }) {
		var part hcl.TraverseAttr
		if len(use) > 1 {
			part, _ = use[1].(hcl.TraverseAttr)
		}
		if names[part.Name] == "" {
			return "", false
		}
		edits = append(edits, edit.Edit{Start: use[0].SourceRange().Start.Byte, End: part.SrcRange.End.Byte, Text: names[part.Name]})
	}
	renamed, err := edit.Apply([]byte(code), edits)
	return string(renamed), err == nil
}
