// Package value is what Terraform expressions evaluate to before a plan: values that may be partly unknown, that
// know which attribute they are, and that remember where they were written.
//
// Values are immutable. Questions whose answer may depend on an unknown return a Truth, or a second result that
// says whether the first is known. The zero Value is null.
package value

import (
	"fmt"
	"math/big"
)

// Kind is what sort of value a Value is.
type Kind uint8

// The kinds. Tuples are lists and objects are maps.
const (
	Null Kind = iota
	Bool
	Number
	// Text is a string, in which there may be holes.
	Text
	List
	Set
	Map
	// Unknown is a value that cannot be seen, such as a computed attribute.
	Unknown
	// Error is an expression on which Terraform would certainly fail.
	Error
)

func (k Kind) String() string {
	return [...]string{"null", "bool", "number", "string", "list", "set", "map", "unknown", "error"}[k]
}

// Primitive reports whether k is a bool, a number or text.
func (k Kind) Primitive() bool { return k == Bool || k == Number || k == Text }

// Value is a Terraform value and the place that it was read from.
type Value struct {
	content *content
	site    *Site
}

type content struct {
	kind Kind
	// partial is true when an unknown lies anywhere inside.
	partial bool
	// loose is true of a collection whose order and size are unknown.
	loose     bool
	sensitive bool
	// holdsSensitive is true when a sensitive value lies anywhere inside.
	holdsSensitive bool
	multiline      bool
	truth          bool
	depth          int32
	size           int32
	hash           uint64

	// text is a known string, or the reason for an unknown or an error.
	text   string
	number *big.Float
	// items are the elements of a collection, the parts of text, or the inputs of an unknown.
	items []Value
	keys  []Value
	// groups are the values that text was made from and that became several parts.
	groups []Group
	refs   *refChain
	shape  *Shape
	lazy   func(key string) Value
}

var (
	null       = &content{kind: Null, size: 1, hash: mix(uint64(Null), 0)}
	trueValue  = &content{kind: Bool, size: 1, truth: true, hash: mix(uint64(Bool), 1)}
	falseValue = &content{kind: Bool, size: 1, hash: mix(uint64(Bool), 0)}
)

func (v Value) c() *content {
	if v.content == nil {
		return null
	}
	return v.content
}

// changed returns v with a copy of its content, altered by change.
func (v Value) changed(change func(*content)) Value {
	c := *v.c()
	change(&c)
	return Value{&c, v.site}
}

// NewBool returns a bool.
func NewBool(b bool) Value {
	if b {
		return Value{content: trueValue}
	}
	return Value{content: falseValue}
}

// NewInt returns a whole number.
func NewInt(n int) Value { return NewNumber(new(big.Float).SetInt64(int64(n))) }

// NewNumber returns a number, or an unknown when writing it out would take too long.
func NewNumber(n *big.Float) Value {
	if exponent := n.MantExp(nil); exponent > maxExponent || exponent < -maxExponent {
		return OverLimit("a number is too large")
	}
	c := &content{kind: Number, size: 1, number: n, hash: hashNumber(n)}
	if _, accuracy := n.Int64(); accuracy != big.Exact {
		c.size = fractionSize
	}
	return Value{content: c}
}

// Errorf returns the value of an expression on which Terraform would certainly fail.
func Errorf(format string, args ...any) Value {
	return Value{content: &content{kind: Error, partial: true, size: 1, text: fmt.Sprintf(format, args...), hash: freshHash()}}
}

// Kind returns the kind of v.
func (v Value) Kind() Kind { return v.c().kind }

// Known reports whether all of v is known, down to its last element.
func (v Value) Known() bool { return !v.c().partial }

// Opaque reports whether nothing can be read from v, because it is unknown or an error.
func (v Value) Opaque() bool { return v.Kind() >= Unknown }

// Unset reports whether v is certainly null or left out.
func (v Value) Unset() bool { return v.Kind() == Null }

// IsSet says whether v is anything but null.
func (v Value) IsSet() Truth {
	if v.Opaque() && !v.Shape().NotNull {
		return Maybe
	}
	return TruthOf(!v.Unset())
}

// IsEmpty says whether v is null, the empty string or a collection with no element.
func (v Value) IsEmpty() Truth {
	switch c := v.c(); c.kind {
	case Null:
		return Yes
	case Text:
		return v.Is("")
	case List, Set, Map:
		return TruthOf(len(c.items)+len(c.keys) == 0)
	case Unknown, Error:
		if shape := v.Shape(); !shape.NotNull || !shape.NotEmpty {
			return Maybe
		}
	}
	return No
}

// Truth reads v as a condition. Null is No, and the strings "true" and "false" convert as they do in Terraform.
func (v Value) Truth() Truth {
	if b, ok := v.Bool(); ok {
		return TruthOf(b)
	}
	if v.Unset() {
		return No
	}
	return Maybe
}

// Bool returns the bool that v is or converts to.
func (v Value) Bool() (b, ok bool) {
	c := v.c()
	if c.kind == Text && !c.partial {
		return c.text == "true", c.text == "true" || c.text == "false"
	}
	return c.truth, c.kind == Bool
}

// Number returns the number that v is or converts to. The caller must not change it.
func (v Value) Number() (*big.Float, bool) {
	if c := v.c(); c.kind == Text && !c.partial {
		v = parseNumber(c.text)
	}
	return v.c().number, v.Kind() == Number
}

// Int returns the whole number that v is or converts to.
func (v Value) Int() (int, bool) {
	n, ok := v.Number()
	if !ok {
		return 0, false
	}
	i, accuracy := n.Int64()
	return int(i), accuracy == big.Exact
}

// Or returns v unless it is unset, and else the first fallback that is set. A fallback that is written nowhere, such
// as a module's default, takes the place of v, so that setting the result sets v.
func (v Value) Or(fallbacks ...Value) Value {
	if !v.Unset() {
		return v
	}
	for _, fallback := range fallbacks {
		if fallback.Unset() {
			continue
		}
		if fallback.site == nil {
			fallback.site = v.site
		}
		return fallback
	}
	return v
}

// Sensitive reports whether v must not be printed.
func (v Value) Sensitive() bool { return v.c().sensitive }

// HoldsSensitive reports whether v or anything inside it is sensitive.
func (v Value) HoldsSensitive() bool { return v.c().sensitive || v.c().holdsSensitive }

// MarkSensitive returns v as a value that is not printed, nor is anything taken or computed from it.
func (v Value) MarkSensitive() Value {
	if v.Sensitive() {
		return v
	}
	return v.changed(func(c *content) { c.sensitive = true })
}
