package modules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

// misplacedLists returns the lists that are given where the module, or a submodule that they reach, wants a map.
func misplacedLists(m *model.Model, call *model.Installed) []refusal {
	if call.Exists != value.Yes {
		return nil
	}
	search := listSearch{model: m, call: call}
	for _, key := range call.Args.Keys() {
		name, _ := key.Text()
		input, _ := call.Interface.Input(name)
		if wantsMap(input.Type) {
			search.visit(call.Args.Get(name), facts.ParseType(input.Type), name, name)
		} else if input.Type == "any" && slices.Contains(call.EntryInputs(), name) {
			search.visitEntries(name)
		}
	}
	return search.found
}

// wantsMap reports whether a type has a map or an object anywhere in it.
func wantsMap(declared string) bool {
	return strings.Contains(declared, "map(") || strings.Contains(declared, "object(")
}

type listSearch struct {
	model *model.Model
	call  *model.Installed
	found []refusal
}

// visitEntries follows the keys of an untyped map to the submodule inputs that receive them.
func (s *listSearch) visitEntries(input string) {
	for _, entry := range s.call.Entries(input) {
		if entry.Exists != value.Yes {
			continue
		}
		for _, written := range entry.Args.Keys() {
			name, _ := written.Text()
			key, _ := s.call.Interface.EntryKey(input, name)
			if wantsMap(key.PassedTo.Type) && s.call.Applies(entry, name) {
				s.visit(entry.Args.Get(name), facts.ParseType(key.PassedTo.Type), entry.String()+"."+name, name)
			}
		}
	}
}

// visit compares a value with its type. The key is the last name on its path.
func (s *listSearch) visit(v value.Value, declared cty.Type, path, key string) {
	isList := v.Kind() == value.List || v.Kind() == value.Set
	switch {
	case isList && (declared.IsMapType() || declared.IsObjectType()):
		s.refuse(v, declared, path, key)
	case v.Kind() == value.Map && declared.IsObjectType():
		for _, entry := range v.Entries() {
			if name, _ := entry.Key.Text(); declared.HasAttribute(name) {
				s.visit(entry.Value, declared.AttributeType(name), path+"."+name, name)
			}
		}
	case (isList || v.Kind() == value.Map) && declared.IsCollectionType() && !declared.ElementType().IsPrimitiveType():
		for _, entry := range v.Entries() {
			s.visit(entry.Value, declared.ElementType(), fmt.Sprintf("%s[%q]", path, entry.Key), "")
		}
	}
}

func (s *listSearch) refuse(list value.Value, declared cty.Type, path, key string) {
	r := refusal{
		cause: "list:" + path, at: list, advice: path + " must be an object, not a list",
		symptom: "Invalid value for input variable: " + declared.FriendlyNameForConstraint() + " required",
	}
	if declared.IsMapType() {
		r.advice = path + " must be a map, not a list"
		if !s.model.TypeHoldsKey(s.call.Object, list, key) {
			r.repair = repair{"Turn the lists into maps", "what the module keys by them gets new addresses", model.ListToMap(list, key)}.ifPossible()
		}
	}
	s.found = append(s.found, r)
}
