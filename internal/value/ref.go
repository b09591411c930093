package value

import (
	"slices"
	"strings"
)

// Target is a thing with computed attributes: a resource, a data source or a module whose code is out of sight.
type Target interface {
	Address() string
	// Attribute returns what reading path from the target gives.
	Attribute(path []string) Value
}

// Ref names an attribute of a target. Indexes are steps of the path like any other: identity.0.oidc.0.issuer.
type Ref struct {
	Target Target
	Path   []string
}

// Attr returns the path with dots between its steps. It is empty for the target as a whole.
func (r Ref) Attr() string { return strings.Join(r.Path, ".") }

func (r Ref) String() string {
	if len(r.Path) == 0 {
		return r.Target.Address()
	}
	return r.Target.Address() + "." + r.Attr()
}

// refChain lists what else a value is, outermost first: an attribute, or the output of an encoder.
type refChain struct {
	ref     Ref
	encoder string
	input   Value
	next    *refChain
}

// Reference returns the unknown value of an attribute.
func Reference(ref Ref) Value {
	v := Computed(ref.String())
	v.content.refs = &refChain{ref: ref}
	return v
}

// Prefixed returns the value of an attribute that is prefix followed by a hole, which is not empty and has none of
// the characters in without. The hole is an attribute too: the same path with the step "#rest" added.
func Prefixed(ref Ref, prefix, without string) Value {
	shape := &Shape{Type: StringType, NotNull: true, NotEmpty: true, Without: without}
	hole := Reference(Ref{ref.Target, append(slices.Clip(ref.Path), "#rest")})
	hole.content.shape = shape
	whole := Concat(NewString(prefix), hole).As(ref)
	shape.whole = whole.content
	return whole
}

// As returns v as the value of an attribute.
func (v Value) As(ref Ref) Value {
	return v.changed(func(c *content) { c.refs = &refChain{ref: ref, next: c.refs} })
}

// Refs returns the attributes that v is, outermost first. There are several when one was set from another.
func (v Value) Refs() []Ref {
	var refs []Ref
	for link := v.c().refs; link != nil; link = link.next {
		if link.ref.Target != nil {
			refs = append(refs, link.ref)
		}
	}
	return refs
}

// Mentions returns every attribute that v is, holds or was computed from.
func (v Value) Mentions() []Ref {
	var refs []Ref
	seen := map[*content]bool{}
	for stack := []Value{v}; len(stack) > 0; {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		c := next.c()
		if leaf := c.refs == nil && len(c.keys)+len(c.items) == 0; leaf || seen[c] {
			continue
		}
		seen[c] = true
		refs = append(refs, next.Refs()...)
		for link := c.refs; link != nil; link = link.next {
			stack = append(stack, link.input)
		}
		stack = append(append(stack, c.keys...), c.items...)
		if c.lazy != nil {
			stack = append(stack, next.Elements()...)
		}
	}
	return refs
}
