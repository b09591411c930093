package funcs

import (
	"strings"

	"github.com/hashicorp/go-cty-funcs/cidr"
	"github.com/zclconf/go-cty/cty"
	ctyfunction "github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// maxLibraryNodes is the most values that a library function may be asked to build, as it cannot be interrupted.
const maxLibraryNodes = 100_000

// library hands wholly known arguments to a function of cty.
func library(f ctyfunction.Function) func(call) value.Value {
	return onKnown(func(c call) value.Value {
		const overhead = 5
		if !c.env.Spend(overhead + 3*c.size()) {
			return c.tooLarge()
		}
		args := make([]cty.Value, len(c.args))
		for i, arg := range c.args {
			args[i] = arg.Cty()
		}
		result, err := f.Call(args)
		if err != nil {
			return c.invalid() // The library's message could quote a secret.
		}
		return value.FromCty(result)
	})
}

func parseint(c call) value.Value {
	const maxDigits = 1000
	if len(c.text(0)) > maxDigits {
		return c.tooLarge()
	}
	return library(stdlib.ParseIntFunc)(c)
}

func sum(c call) value.Value {
	elements := c.args[0].Elements()
	if len(elements) == 0 {
		return c.invalid()
	}
	total := cty.Zero
	for _, element := range elements {
		n, ok := element.Number()
		if !ok {
			return c.invalid()
		}
		if n.IsInf() {
			return c.unknown()
		}
		total = total.Add(cty.NumberVal(n))
	}
	return value.FromCty(total)
}

func csvdecode(c call) value.Value {
	if strings.Count(c.text(0), ",")+strings.Count(c.text(0), "\n") > maxLibraryNodes {
		return c.tooLarge()
	}
	return library(stdlib.CSVDecodeFunc)(c)
}

// leadingZero matches an IPv4 address that Terraform accepts and Go does not.
var leadingZero = lazy.Regexp(`(^|\.)0\d`)

func network(f ctyfunction.Function) func(call) value.Value {
	return func(c call) value.Value {
		if leadingZero().MatchString(c.text(0)) {
			return c.unknown()
		}
		return library(f)(c)
	}
}

// cidrsubnets has one element for each size, also when the prefix is unknown.
func cidrsubnets(c call) value.Value {
	all := network(cidr.SubnetsFunc)(c)
	if all.Kind() != value.Unknown {
		return all
	}
	return firstElements(all, 0, len(c.args)-1)
}

func convert(c call) value.Value { return c.args[0].Convert(c.result) }

func sensitive(c call) value.Value { return c.args[0].MarkSensitive() }

// nonsensitive leaves the mark on: a message that hides too much does no harm.
func nonsensitive(c call) value.Value { return c.args[0] }

func allOrAny(quantify func([]value.Value, func(value.Value) value.Truth) value.Truth) func(call) value.Value {
	return func(c call) value.Value {
		elements := c.args[0].Convert(&value.Type{Kind: value.List, Element: boolean})
		if elements.Kind() == value.Error {
			return c.invalid()
		}
		return c.answer(quantify(elements.Elements(), value.Value.Truth))
	}
}
