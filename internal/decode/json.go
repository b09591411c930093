package decode

import (
	"encoding/json"
	"strings"

	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// jsonReader walks JSON that encoding/json has found valid, to learn where each value stands.
type jsonReader struct {
	*document
	offset int
}

// quotedCharacter matches the text of the document in a message of encoding/json.
var quotedCharacter = lazy.Regexp(` '(\\.+?|.)'`)

func parseJSON(text value.Value) value.Value {
	r := &jsonReader{document: newDocument("jsondecode", text)}
	var quotes quoteTracker
	r.layout = newLayout(text, func(index int, before string) string {
		if quotes.inString(before) {
			return r.token(index)
		}
		return `"` + r.token(index) + `"`
	})
	body := strings.TrimPrefix(r.source, byteOrderMark)
	if err := json.Unmarshal([]byte(body), new(json.RawMessage)); err != nil {
		r.fail(quotedCharacter().ReplaceAllString(err.Error(), ""))
		return r.failure
	}
	r.offset = len(r.source) - len(body)
	if result := r.value(); !r.failed() {
		return derive(text, result)
	}
	return r.failure
}

// quoteTracker follows the quotes of growing JSON text.
type quoteTracker struct {
	offset int
	open   bool
}

func (q *quoteTracker) inString(text string) bool {
	for ; q.offset < len(text); q.offset++ {
		switch text[q.offset] {
		case '\\':
			q.offset++
		case '"':
			q.open = !q.open
		}
	}
	return q.open
}

// next skips white space and separators, and returns the byte after them.
func (r *jsonReader) next() byte {
	for isSpace(r.source[r.offset]) || r.source[r.offset] == ',' || r.source[r.offset] == ':' {
		r.offset++
	}
	return r.source[r.offset]
}

func (r *jsonReader) value() value.Value {
	switch r.next() {
	case '{':
		return r.object()
	case '[':
		return r.array()
	case '"':
		return r.quoted()
	}
	start := r.offset
	for r.offset < len(r.source) && !isSpace(r.source[r.offset]) && !strings.ContainsRune(",]}", rune(r.source[r.offset])) {
		r.offset++
	}
	return r.scalar(plainScalar(r.source[start:r.offset]), start, r.offset)
}

func (r *jsonReader) object() value.Value {
	start := r.offset
	var entries []value.Entry
	for r.offset++; !r.failed() && r.next() != '}'; {
		keyStart := r.offset
		key := r.quoted()
		keyEnd := r.offset
		entries = append(entries, r.entry(key, r.value(), keyStart, keyEnd))
	}
	r.offset++
	return r.collection(value.NewMap(entries...), start, r.offset)
}

func (r *jsonReader) array() value.Value {
	start, open := r.offset, false
	var elements []value.Value
	for r.offset++; !r.failed() && r.next() != ']'; {
		elementStart := r.offset
		elements = append(elements, r.value())
		open = open || r.mayBeSeveral(elementStart, r.offset)
	}
	r.offset++
	return r.collection(r.list(elements, open), start, r.offset)
}

func (r *jsonReader) quoted() value.Value {
	start := r.offset
	r.offset = closingQuote(r.source, start) + 1
	if part, ok := r.interpolation(start, r.offset); ok {
		if _, encoded := encodedInput(part); encoded || part.Opaque() {
			return bare(part)
		}
	}
	decoded := r.source[start+1 : r.offset-1]
	if strings.Contains(decoded, `\`) {
		_ = json.Unmarshal([]byte(r.source[start:r.offset]), &decoded) // The whole text is valid.
	}
	return r.str(decoded, start+1, r.offset-1)
}

// closingQuote returns the offset of the quote that ends the JSON or YAML string opened at start.
func closingQuote(source string, start int) int {
	quote := source[start]
	for i := start + 1; i < len(source); i++ {
		if quote == '"' && source[i] == '\\' || quote == '\'' && strings.HasPrefix(source[i:], "''") {
			i++
		} else if source[i] == quote {
			return i
		}
	}
	return len(source)
}
