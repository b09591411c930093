package value

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Entry is one key of a map and its value.
type Entry struct{ Key, Value Value }

// NewList returns a list. It keeps elements.
func NewList(elements ...Value) Value {
	return measure(&content{kind: List, items: elements, hash: hashAll(uint64(List), elements)}, elements)
}

// NewStrings returns a list of known strings.
func NewStrings(texts ...string) Value {
	elements := make([]Value, len(texts))
	for i, s := range texts {
		elements[i] = NewString(s)
	}
	return NewList(elements...)
}

// NewSet returns a set, sorted as Terraform sorts one where that order is known.
func NewSet(members ...Value) Value {
	seen := map[Identity]bool{}
	members = slices.DeleteFunc(slices.Clone(members), func(m Value) bool {
		repeated := seen[m.Identity()]
		seen[m.Identity()] = true
		return repeated
	})
	ordered := !slices.ContainsFunc(members, func(m Value) bool { return !m.Known() || !m.Kind().Primitive() })
	if ordered {
		slices.SortStableFunc(members, comparePrimitives)
	}
	loose := !ordered && len(members) > 1
	c := &content{kind: Set, items: members, loose: loose, partial: loose, hash: hashAll(uint64(Set), members)}
	return measure(c, members)
}

func comparePrimitives(a, b Value) int {
	if a.Kind() == Number && b.Kind() == Number {
		return a.c().number.Cmp(b.c().number)
	}
	x, _ := a.Text()
	y, _ := b.Text()
	return strings.Compare(x, y)
}

// NewMap returns a map. Of entries with the same key the last wins. An entry whose key has a hole is kept.
func NewMap(entries ...Entry) Value {
	c := &content{kind: Map}
	seen := make(map[Identity]bool, len(entries))
	kept := make([]Entry, 0, len(entries))
	for _, entry := range slices.Backward(entries) {
		if entry.Key = entry.Key.Convert(StringType); !seen[entry.Key.Identity()] {
			seen[entry.Key.Identity()] = true
			kept = append(kept, entry)
		}
	}
	slices.Reverse(kept)
	if slices.ContainsFunc(kept, func(e Entry) bool { return !e.Key.Known() }) {
		c.loose = len(kept) > 1
	} else {
		slices.SortFunc(kept, func(a, b Entry) int { return cmp.Compare(a.Key.c().text, b.Key.c().text) })
	}
	c.keys, c.items = make([]Value, len(kept)), make([]Value, len(kept))
	for i, entry := range kept {
		c.keys[i], c.items[i] = entry.Key, entry.Value
	}
	c.hash = hashAll(hashAll(uint64(Map), c.keys), c.items)
	return measure(c, c.keys, c.items)
}

// NewLazyMap returns a map whose values are computed when they are asked for. It never counts as Known.
func NewLazyMap(keys []Value, get func(key string) Value) Value {
	slices.SortFunc(keys, comparePrimitives)
	return Value{content: &content{kind: Map, partial: true, size: 1, keys: keys, lazy: get, hash: freshHash()}}
}

// Loose reports whether the members of a collection can be visited, but their order and number are not known.
func (v Value) Loose() bool { return v.c().loose }

// Loosen returns a collection with the same members in an unknown order and number.
func (v Value) Loosen() Value {
	if v.Loose() || v.IsEmpty() != No || v.Opaque() {
		return v
	}
	return v.changed(func(c *content) { c.loose, c.partial, c.hash = true, true, mix(c.hash, 1) })
}

// LoosenAs is Loosen for the result of an operation, which is then the Same only as the unknown given for it.
func (v Value) LoosenAs(result Value) Value {
	if v.Opaque() {
		return v
	}
	return v.changed(func(c *content) { c.loose, c.partial, c.hash = true, true, result.c().hash })
}

// Keys returns the keys of a map, without computing its values.
func (v Value) Keys() []Value {
	keys := make([]Value, len(v.c().keys))
	for i, key := range v.c().keys {
		keys[i] = v.child(key)
	}
	return keys
}

// Len returns the number of elements in a collection.
func (v Value) Len() (int, bool) {
	c := v.c()
	return max(len(c.items), len(c.keys)), c.kind >= List && c.kind <= Map && !c.loose
}

// Elements returns the members of a list or set, or the values of a map. Null has none. Anything else is its own
// only element, so that an unknown collection yields one unknown member and is never mistaken for an empty one.
func (v Value) Elements() []Value {
	c := v.c()
	switch c.kind {
	case Null:
		return nil
	case List, Set, Map:
		elements := make([]Value, max(len(c.items), len(c.keys)))
		for i := range elements {
			elements[i] = v.item(i)
		}
		return elements
	}
	return []Value{v}
}

// Entries returns the entries of a map, or the elements of a list keyed by index, or those of a set keyed by
// themselves. An unknown yields one entry with an unknown key and value.
func (v Value) Entries() []Entry {
	if v.Opaque() {
		return []Entry{{v.child(Fresh("some key", v)), v.child(Fresh("some element", v))}}
	}
	if v.Kind().Primitive() {
		return nil
	}
	elements := v.Elements()
	entries := make([]Entry, len(elements))
	for i, element := range elements {
		key := element
		switch {
		case v.Kind() == Map:
			key = v.c().keys[i]
		case v.Kind() == List && v.Loose():
			key = Fresh("some index")
		case v.Kind() == List:
			key = NewInt(i)
		}
		entries[i] = Entry{v.child(key), element}
	}
	return entries
}

// Visit is Entries for a computation: a value is unknown if a later key with a hole in it, or the filling of its own
// key, may overwrite it.
func (v Value) Visit() []Entry {
	const maxCompared = 100
	entries := v.Entries()
	if v.Kind() != Map || !v.Loose() {
		return entries
	}
	for i, entry := range entries {
		overwrites := func(later Entry) bool { return !Same(later.Value, entry.Value) && Equal(later.Key, entry.Key) != No }
		if len(entries) > maxCompared || slices.ContainsFunc(entries[i+1:], overwrites) {
			entries[i].Value = Computed("index", v, entry.Key).At(entry.Value.site)
		}
	}
	return entries
}

func (v Value) item(i int) Value {
	c := v.c()
	if c.lazy != nil {
		return v.child(c.lazy(c.keys[i].c().text))
	}
	return v.child(c.items[i])
}

// Get follows keys through maps and blocks. What is left out is a null that knows where it would be written, and
// what lies under an unknown is unknown.
func (v Value) Get(keys ...string) Value {
	for _, key := range keys {
		found, ok := Value{}, false
		if v.sorted() {
			found, ok = v.search(key)
		} else if v.Kind() == Map || v.Opaque() {
			found, ok = v.lookup(NewString(key))
		}
		if !ok {
			found = v.gap(key, false)
		}
		v = found
	}
	return v
}

// Given is Get for one key, and reports whether the code writes it. For one that is left out it is much cheaper,
// because the null need not know its place.
func (v Value) Given(key string) (Value, bool) {
	if v.sorted() {
		found, ok := v.search(key)
		return found, ok && found.Written()
	}
	found := v.Get(key)
	return found, found.Written()
}

// sorted reports whether v is a map whose keys are all known, and so in order.
func (v Value) sorted() bool {
	c := v.c()
	return c.kind == Map && !c.loose && (len(c.keys) == 0 || c.keys[0].Known())
}

// search reads a key of a sorted map.
func (v Value) search(key string) (Value, bool) {
	i, ok := slices.BinarySearchFunc(v.c().keys, key, func(k Value, s string) int { return strings.Compare(k.c().text, s) })
	if !ok {
		return Value{}, false
	}
	return v.item(i), true
}

// Block follows nested blocks of which there is at most one, however they are spelt: as a block, an object or a
// list of one object.
func (v Value) Block(names ...string) Value {
	for _, name := range names {
		if blocks := v.Blocks(name); len(blocks) > 0 {
			v = blocks[0]
		} else if named, written := v.Given(name); named.Unset() && written {
			v = named
		} else {
			v = v.gap(name, true)
		}
	}
	return v
}

// Blocks returns the nested blocks of one name, however they are spelt. A dynamic block over an unknown gives one
// unknown.
func (v Value) Blocks(name string) []Value {
	blocks, _ := v.Given(name)
	if blocks.Kind() == Map {
		return []Value{blocks}
	}
	return blocks.Elements()
}

// Index is Terraform's v[key]: an Error when the key is certainly absent.
func (v Value) Index(key Value) Value {
	switch {
	case v.Kind() == Error:
		return v
	case key.Kind() == Error:
		return key
	case !key.textual() || v.Kind() == Set || v.Unset() || v.Kind().Primitive():
		return Errorf("a %s cannot be indexed by a %s", v.Kind(), key.Kind())
	case v.Kind() == List:
		return v.element(key)
	}
	if found, ok := v.lookup(key.Convert(StringType)); ok {
		return found
	}
	return Errorf("the map has no key %s", key)
}

func (v Value) element(index Value) Value {
	if v.Loose() || !index.Known() {
		return Computed("index", v, index)
	}
	if i, ok := index.Int(); ok && i >= 0 && i < len(v.c().items) {
		return v.item(i)
	}
	return Errorf("the list has no element %s", index)
}

// lookup reads a key of a map or an unknown. The second result is false when the key is certainly absent.
func (v Value) lookup(key Value) (Value, bool) {
	c := v.c()
	if v.Opaque() {
		return v.child(v.underUnknown(key)), true
	}
	if key.Known() && v.sorted() {
		return v.search(key.c().text)
	}
	match := -1
	for i, candidate := range c.keys {
		switch Equal(candidate, key) {
		case Yes:
			match = i
		case Maybe:
			return v.child(Computed("index", v, key)), true
		}
	}
	if match < 0 {
		return Value{}, false
	}
	return v.item(match), true
}

func (v Value) underUnknown(key Value) Value {
	if v.Kind() == Error {
		return v
	}
	step, known := key.Text()
	// The innermost attribute is the one that is really unknown; the others were set from it.
	if refs := v.Refs(); known && len(refs) > 0 && len(v.Inputs()) == 0 {
		ref := refs[len(refs)-1]
		return ref.Target.Attribute(append(slices.Clip(ref.Path), step))
	}
	return Computed("index", v, key).WithShape(Shape{Type: v.Shape().Type.under(step)})
}

// Step returns an index as a step of a Ref's path.
func Step(index int) string { return strconv.Itoa(index) }
