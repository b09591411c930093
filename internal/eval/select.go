package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/value"
)

// splatItem is bound to the current element of a splat. No code can spell it.
const splatItem = "*"

func (s Scope) traverse(v value.Value, steps hcl.Traversal, expr hclsyntax.Expression) value.Value {
	for _, step := range steps {
		v = s.index(v, stepKey(step), expr)
	}
	return v
}

func (s Scope) index(collection, key value.Value, expr hclsyntax.Expression) value.Value {
	// A key with a hole, or one among such keys, is compared with every key.
	if (collection.Loose() || !key.Known()) && collection.Kind() == value.Map && !s.spend(collection.Size()/4) {
		return value.OverLimit(tooManySteps)
	}
	selected := collection.Index(key)
	if !collection.Opaque() && key.Known() && !collection.Loose() {
		return withKey(selected, key)
	}
	if !hasAttributes(collection) || !key.Known() {
		s.risky(selected)
	}
	// Reading an attribute is an origin of its own: to edit it is not to edit the argument that the attribute repeats.
	return s.placed(selected.At(nil), expr, selected, key)
}

// withKey records that a key written elsewhere chose v, so that a change to the key can be blamed for it.
func withKey(v, key value.Value) value.Value {
	if key.Site() == nil || v.Site() == nil || key.Site().Literal() && key.Site().Key == nil {
		return v
	}
	site := *v.Site()
	site.Inputs = append([]*value.Site{key.Site()}, site.Inputs...)
	return v.At(&site)
}

func (s Scope) splat(e *hclsyntax.SplatExpr) value.Value {
	source := s.Eval(e.Source)
	each := func(item value.Value) value.Value { return s.bind(splatItem, item).Eval(e.Each) }
	items := []value.Value{source}
	switch {
	case source.Kind() == value.Error:
		return source
	case source.Unset():
		items = nil
	case source.Kind() == value.List || source.Kind() == value.Set:
		items = source.Elements()
	case source.Opaque() && (source.Type() == value.Unknown || source.Type() == value.List || source.Type() == value.Set || !source.Shape().NotNull):
		return s.placed(s.risky(value.Computed("splat", source, each(value.Computed("each", source)))), e, source)
	}
	s.spend(len(items) * stepsPerMember)
	results := make([]value.Value, len(items))
	for i, item := range items {
		results[i] = each(item)
	}
	if err, failed := failure(results...); failed {
		return err
	}
	return s.placed(ordered(value.NewList(results...), source), e, source)
}

// ordered returns a list that was made from the members of source, with no more order than source has.
func ordered(list, source value.Value) value.Value {
	if source.Loose() && source.Kind() != value.Unknown {
		return list.Loosen()
	}
	return list
}
