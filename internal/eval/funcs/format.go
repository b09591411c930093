package funcs

import (
	"strconv"

	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// verb matches a percent sign, then flags, width, precision, an argument's number and a letter.
var verb = lazy.Regexp(`%(?:%|([-+# 0]*(\d*)(?:\.(\d*))?)(?:\[(\d+)\])?([a-zA-Z]?))`)

// maxWidth is the widest padding or precision of a verb.
const maxWidth = 10_000

func format(c call) value.Value {
	template, known := c.args[0].Text()
	if !known {
		return c.unknown()
	}
	var replacements []decode.Replacement
	next, used, size := 1, 0, 0
	for _, at := range verb().FindAllStringIndex(template, maxTracked) {
		with := value.NewString("%")
		if groups := verb().FindStringSubmatch(template[at[0]:at[1]]); groups[0] != "%%" {
			if groups[4] != "" {
				next, _ = strconv.Atoi(groups[4])
			}
			if next < 1 || next >= len(c.args) {
				return c.invalid()
			}
			with = formatOne(c, groups, c.args[next])
			next, used = next+1, max(used, next)
		}
		if _, exceeded := with.Exceeded(); exceeded || with.Kind() == value.Error {
			return with
		}
		replacements = append(replacements, decode.Replacement{Start: at[0], End: at[1], With: with})
		if size += with.Size(); size > value.MaxSize/10 || len(replacements) == maxTracked {
			return c.tooLarge()
		}
	}
	if used < len(c.args)-1 {
		return c.invalid()
	}
	return splice(c.args[0], replacements)
}

func formatOne(c call, groups []string, arg value.Value) value.Value {
	options, letter := groups[1], groups[5]
	if options == "" && !arg.Unset() && (letter == "s" || letter == "v" && arg.Kind() == value.Text) {
		return arg.Convert(text)
	}
	for _, digits := range groups[2:4] {
		if n, err := strconv.Atoi("0" + digits); err != nil || n > maxWidth {
			return c.tooLarge()
		}
	}
	c.args = []value.Value{value.NewString("%" + options + letter), arg}
	c.result = text
	return library(stdlib.FormatFunc)(c)
}

func formatlist(c call) value.Value {
	count := -1
	for _, arg := range c.args[1:] {
		n, counted := arg.Len()
		switch {
		case arg.Opaque() && !arg.Type().Primitive() || isSequence(arg) && !counted:
			return c.unknown()
		case isSequence(arg) && count >= 0 && n != count:
			return c.invalid()
		case isSequence(arg):
			count = n
		}
	}
	if count < 0 {
		count = 1
	}
	return formatRows(c, count)
}

func formatRows(c call, count int) value.Value {
	columns := make([][]value.Value, len(c.args))
	for i, arg := range c.args {
		if isSequence(arg) {
			columns[i] = arg.Elements()
		}
	}
	results := make([]value.Value, count)
	size := 0
	for i := range results {
		row := c
		row.name, row.result, row.args = "format", text, make([]value.Value, len(c.args))
		for j, arg := range c.args {
			if row.args[j] = arg; columns[j] != nil {
				row.args[j] = columns[j][i]
			}
		}
		if results[i] = format(row); results[i].Kind() == value.Error {
			return results[i]
		}
		if row.reveals(results[i]) {
			results[i] = results[i].MarkSensitive()
		}
		if size += results[i].Size() + len(results[i].Parts()); size > maxLibraryNodes {
			return c.tooLarge()
		}
	}
	return value.NewList(results...)
}
