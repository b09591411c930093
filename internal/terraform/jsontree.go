package terraform

import (
	"bytes"
	"encoding/json"
	"errors"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
)

// jsonNode is a JSON value with its place in the file.
type jsonNode struct {
	// token is the value of a scalar, and the opening bracket of an array or object.
	token json.Token
	at    hcl.Range
	// keys holds an object's keys, each beside its value in items.
	keys, items []*jsonNode
}

func (n *jsonNode) isObject() bool { return n.token == json.Delim('{') }
func (n *jsonNode) isArray() bool  { return n.token == json.Delim('[') }

func (n *jsonNode) text() string {
	text, _ := n.token.(string)
	return text
}

// objects returns the node itself, or the members of an array: Terraform takes either where it expects blocks.
func (n *jsonNode) objects() []*jsonNode {
	if n.isArray() {
		return n.items
	}
	if n.token == nil {
		return nil
	}
	return []*jsonNode{n}
}

type jsonReader struct {
	name    string
	decoder *json.Decoder
	cursor  cursor
}

func readJSON(name string, src []byte) (*jsonNode, error) {
	if count(src).symbols > maxSymbols {
		return nil, errTooDense
	}
	// Blanks in place of a byte order mark keep every offset true.
	if rest, ok := bytes.CutPrefix(src, []byte("\ufeff")); ok {
		src = append([]byte("   "), rest...)
	}
	r := jsonReader{name, json.NewDecoder(bytes.NewReader(src)), cursor{src, hcl.InitialPos}}
	r.decoder.UseNumber()
	root, err := r.value(0)
	if _, limited := errors.AsType[limitError](err); limited {
		return nil, err
	}
	// Only a whole-file decode gives the offset of a fault, and sees what follows the value.
	if fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(src, new(json.RawMessage))); ok {
		start := max(int(fault.Offset)-1, 0)
		_, size := utf8.DecodeRune(src[start:])
		return nil, errorAt(name, src, start, start+size, "Invalid JSON: "+fault.Error())
	}
	return root, err
}

func (r *jsonReader) value(depth int) (*jsonNode, error) {
	if depth > maxDepth {
		return nil, errTooDeep
	}
	node, err := r.token()
	if err != nil || !node.isObject() && !node.isArray() {
		return node, err
	}
	for r.decoder.More() {
		if node.isObject() {
			key, err := r.token()
			if err != nil {
				return nil, err
			}
			node.keys = append(node.keys, key)
		}
		item, err := r.value(depth + 1)
		if err != nil {
			return nil, err
		}
		node.items = append(node.items, item)
	}
	closer, err := r.token()
	if err != nil {
		return nil, err
	}
	node.at.End = closer.at.End
	return node, nil
}

func (r *jsonReader) token() (*jsonNode, error) {
	token, err := r.decoder.Token()
	if err != nil {
		return nil, err
	}
	end := int(r.decoder.InputOffset())
	start := end - len(bytes.TrimLeft(r.cursor.src[r.cursor.pos.Byte:end], " \t\r\n,:"))
	return &jsonNode{token: token, at: hcl.Range{Filename: r.name, Start: r.cursor.advance(start), End: r.cursor.advance(end)}}, nil
}
