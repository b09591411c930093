package value

import "github.com/zclconf/go-cty/cty"

// FromCty converts a value of the HCL library.
func FromCty(v cty.Value) Value {
	t := v.Type()
	switch {
	case !v.IsKnown():
		return Fresh("an unknown value")
	case v.IsNull():
		return Value{}
	case t == cty.String:
		return NewString(v.AsString())
	case t == cty.Bool:
		return NewBool(v.True())
	case t == cty.Number:
		return NewNumber(v.AsBigFloat())
	}
	var entries []Entry
	var elements []Value
	for key, element := range v.Elements() {
		if t.IsMapType() || t.IsObjectType() {
			entries = append(entries, Entry{FromCty(key), FromCty(element)})
		} else {
			elements = append(elements, FromCty(element))
		}
	}
	switch {
	case t.IsMapType() || t.IsObjectType():
		return NewMap(entries...)
	case t.IsSetType():
		return NewSet(elements...)
	}
	return NewList(elements...)
}

// Cty converts a Known value for the HCL library. Lists and sets become tuples, and maps become objects.
func (v Value) Cty() cty.Value {
	c := v.c()
	switch {
	case c.partial:
		return cty.DynamicVal
	case c.kind == Bool:
		return cty.BoolVal(c.truth)
	case c.kind == Number:
		return cty.NumberVal(c.number)
	case c.kind == Text:
		return cty.StringVal(c.text)
	case c.kind == Map:
		attributes := make(map[string]cty.Value, len(c.items))
		for i, item := range c.items {
			attributes[c.keys[i].c().text] = item.Cty()
		}
		return cty.ObjectVal(attributes)
	case c.kind == List || c.kind == Set:
		elements := make([]cty.Value, len(c.items))
		for i, item := range c.items {
			elements[i] = item.Cty()
		}
		return cty.TupleVal(elements)
	}
	return cty.NullVal(cty.DynamicPseudoType)
}
