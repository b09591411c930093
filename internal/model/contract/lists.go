package contract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model/usage"
	"github.com/ekscheck/ekscheck/internal/value"
)

// MisplacedList is a list that is given where the module, or a submodule that it reaches, wants a map or an object.
type MisplacedList struct {
	// Path leads from the input to the list.
	Path  string
	Value value.Value
	// Wanted is the type as Terraform's error names it.
	Wanted   string
	WantsMap bool

	call Call
	// key is the last name on the path.
	key string
}

// ToMap turns the list into the map that is wanted, unless other code may count on a list.
func (l MisplacedList) ToMap() edit.Change {
	m := l.call.model
	if !l.WantsMap || m.TypeHoldsKey(l.call.Object, l.Value, l.key) || !l.call.holds(l.Value) && usage.ReadsKey(m.Config, l.key) {
		return edit.Change{}
	}
	return listToMap(l.Value, l.key)
}

// MisplacedLists returns those of the call.
func (c Call) MisplacedLists() []MisplacedList {
	if !c.HasFolder || c.Exists != value.Yes {
		return nil
	}
	search := listSearch{call: c}
	for _, name := range namesIn(c.Args) {
		input, _ := c.Interface.Input(name)
		if holdsMap(input.Type) {
			search.visit(c.Args.Get(name), facts.ParseType(input.Type), name, name)
		} else if input.Type == "any" && slices.Contains(c.entryInputs(), name) {
			search.visitEntries(name)
		}
	}
	return search.found
}

// holdsMap reports whether a type has a map or an object anywhere in it.
func holdsMap(declared string) bool {
	return strings.Contains(declared, "map(") || strings.Contains(declared, "object(")
}

type listSearch struct {
	call  Call
	found []MisplacedList
}

// visitEntries follows the keys of an untyped map to the submodule inputs that receive them.
func (s *listSearch) visitEntries(input string) {
	for _, entry := range s.call.Entries(input) {
		if entry.Exists != value.Yes {
			continue
		}
		for _, name := range namesIn(entry.Args) {
			key, _ := s.call.Interface.EntryKey(input, name)
			if holdsMap(key.PassedTo.Type) && s.call.applies(entry, name) {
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
		s.found = append(s.found, MisplacedList{path, v, declared.FriendlyNameForConstraint(), declared.IsMapType(), s.call, key})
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
