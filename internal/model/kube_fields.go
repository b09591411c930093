package model

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ekscheck/ekscheck/internal/value"
)

// Fields is a part of a Kubernetes object. It is read by the names of the Kubernetes API, and finds them in a typed
// resource's arguments and blocks too.
type Fields struct {
	Body value.Value
	// Typed is true in a typed resource, where the provider's defaults apply rather than the API server's.
	Typed bool
}

// typedNames holds the fields whose argument is not their name in snake case.
var typedNames = map[string]string{"provisioner": "storage_provisioner"}

// In returns a nested object, such as In("spec", "template").
func (f Fields) In(names ...string) Fields {
	for _, name := range names {
		if f.Typed {
			f.Body = f.Body.Block(snakeCase(name))
		} else {
			f.Body = f.Body.Get(name)
		}
	}
	return f
}

// Field returns a scalar, a list of scalars or a free-form map, such as Field("volumeBindingMode").
func (f Fields) Field(name string) value.Value {
	if !f.Typed {
		return f.Body.Get(name)
	}
	if argument := typedNames[name]; argument != "" {
		return f.Body.Get(argument)
	}
	return f.Body.Get(snakeCase(name))
}

// Each returns a list of objects, such as Each("containers"), which a typed resource has as repeated blocks.
func (f Fields) Each(name string) []Fields {
	items := f.Body.Get(name).Elements()
	if f.Typed {
		items = f.Body.Blocks(snakeCase(name))
	}
	if singular, isPlural := strings.CutSuffix(name, "s"); f.Typed && isPlural {
		items = slices.Concat(items, f.Body.Blocks(snakeCase(singular)))
	}
	list := make([]Fields, len(items))
	for i, item := range items {
		list[i] = Fields{item, f.Typed}
	}
	return list
}

func snakeCase(name string) string {
	var out strings.Builder
	previous := 'A'
	for _, c := range name {
		if unicode.IsUpper(c) && !unicode.IsUpper(previous) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(c))
		previous = c
	}
	return out.String()
}
