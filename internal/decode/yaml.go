package decode

import (
	"errors"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// yamlReader turns the library's nodes into values. It expands aliases itself, to count them.
type yamlReader struct {
	*document
	cursor cursor
	// end is where the last node that was read ends.
	end     int
	anchors map[*yaml.Node]value.Value
	// unsafe holds the offsets of the holes that could change the structure of the document.
	unsafe map[int]bool
}

// quotedName matches the text of the document in a message of the library.
var quotedName = lazy.Regexp(`^yaml: | '.{2,}' | '\w' `)

func parseYAML(text value.Value) []value.Value {
	r := &yamlReader{document: newDocument("yamldecode", text), anchors: map[*yaml.Node]value.Value{}}
	r.layout = newLayout(text, func(index int, _ string) string { return r.token(index) })
	r.cursor, r.unsafe = newCursor(r.source), r.unsafeHoles()
	// The library builds all of its tree before any of it can be counted.
	if separators := Separators(r.source); separators > maxNodes {
		r.spend(separators)
	}
	documents := r.stream()
	if len(r.unsafe) > 0 {
		r.fail("")
	}
	if r.failed() {
		return []value.Value{r.failure}
	}
	return documents
}

// Separators counts the characters that may start a node of a document, and so says what parsing it can cost.
func Separators(text string) (count int) {
	for _, c := range ",:-?[{" {
		count += strings.Count(text, string(c))
	}
	return count
}

func (r *yamlReader) unsafeHoles() map[int]bool {
	unsafe := map[int]bool{}
	for _, s := range r.spans {
		if s.part.Known() {
			continue
		}
		before := strings.TrimRight(r.source[:s.start], " \t")
		if s.part.Multiline() || before == "" || strings.HasSuffix(before, "\n") {
			unsafe[s.start] = true
		}
	}
	return unsafe
}

func (r *yamlReader) stream() []value.Value {
	var documents []value.Value
	for parser := yaml.NewDecoder(strings.NewReader(r.source)); !r.failed(); {
		var document yaml.Node
		if err := parser.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			r.fail(strings.TrimSpace(quotedName().ReplaceAllString(err.Error(), " ")))
		} else if v := r.node(document.Content[0]); !v.Unset() {
			documents = append(documents, derive(r.text, v))
		}
	}
	return documents
}

func (r *yamlReader) node(n *yaml.Node) (v value.Value) {
	if r.failed() {
		return v
	}
	start := r.cursor.start(n)
	r.end = start
	switch n.Kind {
	case yaml.AliasNode:
		return r.alias(n, start)
	case yaml.MappingNode:
		v = r.mapping(n, start)
	case yaml.SequenceNode:
		v = r.sequence(n, start)
	default:
		v = r.scalarNode(n, start)
	}
	if n.Anchor != "" {
		r.anchors[n] = v
	}
	return v
}

func (r *yamlReader) alias(n *yaml.Node, start int) value.Value {
	v, complete := r.anchors[n.Alias]
	if !complete {
		r.fail("an anchor contains itself")
	}
	r.spend(v.Size())
	r.end = min(start+len("*")+len(n.Value), len(r.source))
	alias := r.notVerbatim(r.place(v, start, r.end))
	if alias.Site() != nil {
		alias.Site().From = v.Site()
	}
	return alias
}

func (r *yamlReader) sequence(n *yaml.Node, start int) value.Value {
	elements := make([]value.Value, len(n.Content))
	open := false
	for i, child := range n.Content {
		childStart := r.cursor.start(child)
		elements[i] = r.node(child)
		open = open || n.Style&yaml.FlowStyle != 0 && r.mayBeSeveral(childStart, r.end)
	}
	r.close(n, ']')
	return r.collection(r.list(elements, open), start, r.end)
}

func (r *yamlReader) mapping(n *yaml.Node, start int) value.Value {
	entries := make([]value.Entry, 0, len(n.Content)/2)
	for pair := range slices.Chunk(n.Content, 2) {
		keyStart := r.cursor.start(pair[0])
		key := r.node(pair[0])
		if key.Kind() != value.Text {
			key = r.notVerbatim(key) // It is about to become text: "on" turns into "true".
		}
		keyEnd := r.end
		v := r.node(pair[1])
		switch {
		case pair[0].Tag == "!!merge":
			entries = append(entries, r.merged(v)...)
		case key.Kind().Primitive() || key.Opaque():
			entries = append(entries, r.entry(key, v, keyStart, keyEnd))
		default:
			r.fail("a key is not a string")
		}
	}
	r.close(n, '}')
	return r.collection(value.NewMap(entries...), start, r.end)
}

// merged returns the entries that a merge key brings in. Of several maps the first wins.
func (r *yamlReader) merged(v value.Value) []value.Entry {
	maps := []value.Value{v}
	if v.Kind() == value.List {
		maps = v.Elements()
	}
	var entries []value.Entry
	for _, m := range slices.Backward(maps) {
		if m.Kind() != value.Map {
			r.fail("a merge key needs a map")
		}
		entries = append(entries, m.Entries()...)
	}
	return entries
}

// close moves past the bracket that ends a flow collection.
func (r *yamlReader) close(n *yaml.Node, bracket byte) {
	if n.Style&yaml.FlowStyle == 0 {
		return
	}
	if at := skip(r.source, r.end, ",[{"); at < len(r.source) && r.source[at] == bracket {
		r.end = at + 1
	}
}

func (r *yamlReader) scalarNode(n *yaml.Node, start int) value.Value {
	from, to, end := scalarExtent(r.source, n, start)
	r.end = end
	quoted := n.Style&^yaml.TaggedStyle != 0
	if part, ok := r.interpolation(start, end); ok {
		if input, ok := encodedInput(part); ok {
			delete(r.unsafe, start)
			return input
		}
		if part.Opaque() && !quoted {
			return bare(part)
		}
	}
	if !quoted && (n.Style != yaml.TaggedStyle || n.Tag != "!!str") {
		if v := plainScalar(n.Value); v.Kind() != value.Text {
			return r.scalar(v, from, to)
		}
	}
	return r.str(n.Value, from, to)
}
