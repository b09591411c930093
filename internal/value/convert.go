package value

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// Type is a type constraint. A nil Type is "any".
type Type struct {
	Kind Kind
	// Element is the type of the members of a list, set or map.
	Element *Type
	// Fixed is true of an object or a tuple, whose members are its Fields.
	Fixed  bool
	Fields []Field
}

// Field is an attribute of an object type, or a position in a tuple type.
type Field struct {
	Name     string
	Type     *Type
	Optional bool
	Default  Value
}

// The primitive types.
var (
	StringType = &Type{Kind: Text}
	NumberType = &Type{Kind: Number}
	BoolType   = &Type{Kind: Bool}
)

// under returns the type of one member.
func (t *Type) under(key string) *Type {
	if t == nil {
		return nil
	}
	if i := slices.IndexFunc(t.Fields, func(f Field) bool { return f.Name == key }); i >= 0 {
		return t.Fields[i].Type
	}
	return t.Element
}

// Convert returns v as Terraform converts it for a variable of type t, with optional attributes filled in.
// The result and its members keep their origins.
func (v Value) Convert(t *Type) Value {
	if t == nil || v.Unset() || v.Kind() == Error || t.Kind.Primitive() && v.Type() == t.Kind {
		return v
	}
	var converted Value
	switch {
	case v.Opaque():
		return v.convertUnknown(t)
	case t.Kind.Primitive() != v.Kind().Primitive() || (t.Kind == Map) != (v.Kind() == Map):
		return Errorf("a %s is not a %s", v.Kind(), t.Kind).At(v.site)
	case t.Kind.Primitive():
		converted = v.convertPrimitive(t)
	case t.Kind == Map && t.Fixed:
		converted = v.convertObject(t)
	default:
		converted = v.convertCollection(t)
	}
	if refs := v.c().refs; refs != nil || v.Sensitive() {
		converted = converted.changed(func(c *content) { c.refs, c.sensitive = refs, v.Sensitive() })
	}
	return converted.At(v.site)
}

func (v Value) convertUnknown(t *Type) Value {
	shape := v.Shape()
	if shape.Type != nil && shape.Type.Kind != t.Kind && t.Kind.Primitive() {
		v = Computed("to"+t.Kind.String(), v).At(v.site)
	}
	if t.Kind == Set && v.Type() != Set {
		// A set is still the attribute that it was made from, but may be shorter and in another order.
		v = v.changed(func(c *content) { c.hash = mix(c.hash, uint64(Set)) })
	}
	shape.Type = t
	return v.WithShape(shape)
}

func (v Value) convertPrimitive(t *Type) Value {
	text, known := v.Text()
	switch {
	case !known:
		return Computed("to"+t.Kind.String(), v).WithShape(Shape{Type: t, NotNull: true})
	case t.Kind == Text:
		return NewString(text)
	case t.Kind == Number && v.Kind() == Text:
		return parseNumber(text)
	case v.Kind() == Text && (text == "true" || text == "1"):
		return NewBool(true)
	case v.Kind() == Text && (text == "false" || text == "0"):
		return NewBool(false)
	}
	return Errorf("%s is not a %s", v, t.Kind)
}

// maxDigits keeps the parsing of a number, which is quadratic, short.
const maxDigits = 1000

func parseNumber(text string) Value {
	if len(text) > maxDigits {
		return OverLimit("a number is too large")
	}
	n, err := cty.ParseNumberVal(text)
	if err != nil {
		return Errorf("the text is not a number")
	}
	return NewNumber(n.AsBigFloat())
}

func (v Value) convertObject(t *Type) Value {
	entries := make([]Entry, len(t.Fields))
	for i, field := range t.Fields {
		key := NewString(field.Name)
		member, present := v.lookup(key)
		if !present && !field.Optional {
			return Errorf("the attribute %q is required", field.Name)
		}
		if !present {
			member = v.gap(field.Name, false)
		}
		if member = member.Or(field.Default).Convert(field.Type); member.Kind() == Error {
			return member
		}
		entries[i] = Entry{key, member}
	}
	return NewMap(entries...)
}

func (v Value) convertCollection(t *Type) Value {
	entries := v.Entries()
	if t.Fixed && !v.Loose() && len(entries) != len(t.Fields) {
		return Errorf("a tuple of %d elements is required", len(t.Fields))
	}
	elements := v.Elements()
	element := t.Element
	if element == nil && !t.Fixed {
		element = commonType(elements)
	}
	for i := range entries {
		if t.Fixed && !v.Loose() {
			element = t.Fields[i].Type
		}
		if elements[i] = elements[i].Convert(element); elements[i].Kind() == Error {
			return elements[i]
		}
		entries[i].Value = elements[i]
	}
	switch {
	case t.Kind == Map:
		return NewMap(entries...)
	case t.Kind == Set:
		return NewSet(elements...)
	case v.Loose():
		return NewList(elements...).Loosen()
	}
	return NewList(elements...)
}

// commonType returns the type that the members of a collection of "any" all take: one string among primitives makes
// strings of them all.
func commonType(elements []Value) *Type {
	isText := func(e Value) bool { return e.Type() == Text }
	isCollection := func(e Value) bool { return e.Type() >= List && e.Type() <= Map }
	if slices.ContainsFunc(elements, isText) && !slices.ContainsFunc(elements, isCollection) {
		return StringType
	}
	return nil
}
