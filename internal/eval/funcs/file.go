package funcs

import (
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

func file(c call) value.Value {
	if !c.args[0].Known() {
		return c.unknown().MarkMultiline()
	}
	return c.env.ReadFile(c.text(0))
}

// ofFile applies a function of text to the contents of a file.
func ofFile(f func(call) value.Value) func(call) value.Value {
	return func(c call) value.Value {
		contents := file(c)
		if contents.Kind() == value.Error {
			return contents
		}
		c.args = []value.Value{contents}
		return f(c)
	}
}

func fileexists(c call) value.Value { return c.answer(c.env.FileExists(c.text(0))) }

func fileset(c call) value.Value {
	paths, ok := c.env.Glob(c.text(0), c.text(1))
	if !ok {
		return c.unknown()
	}
	return value.NewStrings(paths...).Convert(set)
}

func pathexpand(c call) value.Value {
	if strings.HasPrefix(c.text(0), "~") {
		return c.unknown()
	}
	return c.args[0]
}

func templatefile(c call) value.Value { return render(c, file(c)) }

func templatestring(c call) value.Value { return render(c, c.args[0]) }

func render(c call, template value.Value) value.Value {
	if template.Kind() == value.Error {
		return template
	}
	if !template.Known() {
		return value.Computed(c.name, template, c.args[1]).WithShape(value.Shape{Type: text, NotNull: true}).MarkMultiline()
	}
	// A template may render itself, so each round must cost enough to end that soon.
	const overhead = 50
	if !c.env.Spend(overhead) {
		return c.tooLarge()
	}
	return c.env.Render(template, c.args[1])
}
