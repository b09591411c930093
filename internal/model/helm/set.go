package helm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Set is one entry of set, set_list or set_sensitive.
type Set struct {
	// Entry is the block or object, which has Name and Value.
	Entry, Name, Value value.Value
	// Path is Name as Helm splits it, up to the first part that is unknown.
	Path []string
	// Literal says whether Helm takes the entry as it stands, and splits nothing.
	Literal value.Truth

	tree value.Value
}

// setsMore matches a value in which Helm reads a bare comma as the start of another key.
var setsMore = lazy.Regexp(`[^\\],[\w.]+=`)

func readSet(argument string, entry value.Value) Set {
	s := Set{Entry: entry, Name: entry.Get("name"), Value: entry.Get("value"), Literal: entry.Get("type").Is("literal")}
	if argument == "set_sensitive" {
		s.Value = s.Value.MarkSensitive()
	}
	s.Path = Path(s.Name.Prefix())
	s.tree = s.Value
	if argument != "set_string" && entry.Get("type").Is("string").Or(s.Literal) == value.No {
		s.tree = typed(s.Value)
	}
	if !s.Name.Known() {
		s.Path, s.tree = s.Path[:len(s.Path)-1], value.Fresh("a set entry of unknown name", entry)
	}
	if setsMore().MatchString(s.Value.Outline("")) && s.Literal != value.Yes {
		s.tree = value.Fresh("a set entry that goes on to other keys", entry)
		return s
	}
	for _, segment := range slices.Backward(s.Path) {
		key, _, indexed := strings.Cut(segment, "[")
		if indexed {
			s.tree = value.NewList(s.tree, value.Fresh("other elements")).Loosen()
		}
		s.tree = value.NewMap(value.Entry{Key: value.NewString(key).At(s.Name.Site().Derived()), Value: s.tree}).At(entry.Site().Derived())
	}
	return s
}

// Path divides a name at its dots, as Helm does in a set entry. A backslash protects the next character.
func Path(name string) []string {
	var segments []string
	var segment strings.Builder
	escaped := false
	for _, c := range name {
		switch {
		case !escaped && c == '\\':
			escaped = true
			continue
		case !escaped && c == '.':
			segments = append(segments, segment.String())
			segment.Reset()
		default:
			segment.WriteRune(c)
		}
		escaped = false
	}
	return append(segments, segment.String())
}

// typed returns a set value as Helm reads it: words and whole numbers lose their quotes.
func typed(v value.Value) value.Value {
	text, known := v.Text()
	switch word := strings.ToLower(text); {
	case !known || v.Sensitive():
		return v
	case word == "true" || word == "false":
		return value.NewBool(word == "true").At(v.Site())
	case word == "null":
		return value.Value{}.At(v.Site())
	}
	if n, err := strconv.Atoi(text); err == nil && strconv.Itoa(n) == text {
		return value.NewInt(n).At(v.Site())
	}
	return v
}

// Name is the inverse of Path.
func Name(path ...string) string {
	escaped := make([]string, len(path))
	for i, key := range path {
		escaped[i] = strings.ReplaceAll(key, ".", `\.`)
	}
	return strings.Join(escaped, ".")
}
