package eval

import (
	"strconv"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// Attr returns what reading an attribute gives, such as "arn" or "identity.0.oidc.0.issuer".
func (o *Object) Attr(path string) value.Value { return o.Attribute(strings.Split(path, ".")) }

// Attribute returns what reading path gives: what is certain of a computed attribute, else the argument that it
// repeats, else an unknown. The result is a reference to the attribute in each case.
func (o *Object) Attribute(path []string) value.Value {
	if o.attributes == nil {
		o.attributes = map[string]*memo{}
	}
	ref := value.Ref{Target: o, Path: path}
	return o.scope.remember(o.attributes, strings.Join(path, "\x00"), func() value.Value {
		if v, ok := o.shaped(ref); ok {
			return v
		}
		if v, ok := o.configured(path); ok {
			return v.As(ref)
		}
		return value.Reference(ref)
	})
}

// configured returns the argument that an attribute repeats.
func (o *Object) configured(path []string) (value.Value, bool) {
	if o.Type == "module" || o.Ignores(strings.Join(path, ".")) {
		return value.Value{}, false
	}
	v := o.Args
	for _, step := range path {
		if _, err := strconv.Atoi(step); err != nil {
			v = v.Get(step)
		} else if v.Kind() != value.Map {
			v = v.Index(value.NewString(step))
		}
	}
	switch {
	case v.Unset() || v.Kind() == value.Error || v.Site() != nil && v.Site().Block != nil:
		return value.Value{}, false
	case v.Opaque() || v.Kind().Primitive():
		return v, true
	}
	// A data source returns more than it was asked for, and in JSON a block looks like a map.
	return v, o.Block.Type == "resource" && !strings.HasSuffix(o.Block.DefRange().Filename, ".json")
}
