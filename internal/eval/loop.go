package eval

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/value"
)

func (s Scope) loop(e *hclsyntax.ForExpr) value.Value {
	collection := s.Eval(e.CollExpr)
	if collection.Kind() == value.Error {
		return collection
	}
	if collection.Unset() || collection.Kind().Primitive() {
		return value.Errorf("a %s has no elements to visit", collection.Kind())
	}
	var results []value.Entry
	certain := !collection.Opaque()
	for _, entry := range collection.Visit() {
		if !s.spend(stepsPerMember) {
			return s.exceed(e.Range(), tooManySteps)
		}
		result, kept := s.iterate(e, entry)
		if kept == value.No {
			continue
		}
		certain = certain && kept == value.Yes
		if err, failed := failure(result.Key, result.Value); failed && certain {
			return err
		}
		results = append(results, result)
	}
	switch {
	case !certain:
		return s.placed(s.risky(value.Fresh("for", append(keysAndValues(results), collection)...)), e, collection)
	case e.KeyExpr == nil:
		return s.placed(ordered(value.NewList(valuesOf(results)...), collection), e, collection)
	}
	return s.placed(s.gather(results, e.Group, collection), e, collection)
}

// iterate evaluates one round of a for, and says whether its filter keeps the result.
func (s Scope) iterate(e *hclsyntax.ForExpr, entry value.Entry) (value.Entry, value.Truth) {
	inner := s.bind(e.ValVar, entry.Value)
	if e.KeyVar != "" {
		inner = inner.bind(e.KeyVar, entry.Key)
	}
	kept := value.Yes
	if e.CondExpr != nil {
		condition := inner.condition(e.CondExpr)
		if condition.Kind() == value.Error {
			return value.Entry{Value: condition}, value.Yes
		}
		if kept = condition.Truth(); kept == value.No {
			return value.Entry{}, value.No
		}
	}
	var result value.Entry
	if e.KeyExpr != nil {
		result.Key = inner.key(e.KeyExpr)
	}
	result.Value = inner.Eval(e.ValExpr)
	return result, kept
}

// gather builds the map of a for, in which a key may repeat only when values are grouped.
func (s Scope) gather(results []value.Entry, group bool, collection value.Value) value.Value {
	groups := map[value.Identity][]value.Value{}
	for _, result := range results {
		id := result.Key.Identity()
		if !result.Key.Known() && len(results) > 1 {
			s.risks++
			if group {
				return value.Fresh("for", keysAndValues(results)...)
			}
		}
		if len(groups[id]) > 0 && !group && collection.Loose() {
			return value.Fresh("for", keysAndValues(results)...)
		}
		if len(groups[id]) > 0 && !group {
			return value.Errorf("the key %s is repeated", result.Key)
		}
		groups[id] = append(groups[id], result.Value)
	}
	if group {
		lists := map[value.Identity]value.Value{}
		for id, members := range groups {
			lists[id] = ordered(value.NewList(members...), collection)
		}
		for i := range results {
			results[i].Value = lists[results[i].Key.Identity()]
		}
	}
	return value.NewMap(results...)
}

func valuesOf(entries []value.Entry) []value.Value {
	values := make([]value.Value, len(entries))
	for i, entry := range entries {
		values[i] = entry.Value
	}
	return values
}

func keysAndValues(entries []value.Entry) []value.Value {
	values := valuesOf(entries)
	for _, entry := range entries {
		values = append(values, entry.Key)
	}
	return values
}
