// Package funcs holds Terraform's built-in functions, for arguments that may be partly unknown.
package funcs

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// Env is what the functions that read files need from the evaluator. Paths are as the code wrote them.
type Env interface {
	// ReadFile returns the text of a file of the repository, or an unknown when it is not there.
	ReadFile(path string) value.Value
	// FileExists says whether there is such a file. It is Maybe outside the repository.
	FileExists(path string) value.Truth
	// Glob returns the paths below dir that match pattern, relative to dir.
	Glob(dir, pattern string) ([]string, bool)
	// Spend charges for work, in steps of the evaluator, and reports whether the budget allows it.
	Spend(steps int) bool
	// Render evaluates text as a template over vars.
	Render(template, vars value.Value) value.Value
}

// Call applies the function called name. No argument is an Error. A result that is one of the arguments, or one of
// their elements, keeps its site; a computed one has none. A function that is not supported gives an unknown.
func Call(env Env, name string, args []value.Value) value.Value {
	name = strings.TrimPrefix(name, "core::")
	f, ok := builtins()[name]
	if !ok {
		return value.Fresh(name, args...)
	}
	c := call{env: env, name: name, args: slices.Clone(args), function: f}
	if failure, ok := c.convertArguments(); !ok {
		return failure
	}
	result := f.apply(c)
	if c.reveals(result) {
		return result.MarkSensitive()
	}
	return result
}

// function describes one built-in.
type function struct {
	// params has a letter for each parameter: s for a string, n a number, l a list or set, m a map, a anything but
	// null and z anything. A last "*" lets the letter before it repeat or be left out, and "?" be left out.
	params string
	// result is nil when the type depends on the arguments, and then the result may be null too.
	result *value.Type
	apply  func(call) value.Value
}

// call is one use of a function.
type call struct {
	function
	env  Env
	name string
	args []value.Value
}

// convertArguments converts the arguments to the types of the parameters, or returns why it cannot.
func (c call) convertArguments() (failure value.Value, ok bool) {
	letters := strings.TrimRight(c.params, "*?")
	least := len(letters) - (len(c.params) - len(letters))
	if len(c.args) < least || len(c.args) > len(letters) && !strings.HasSuffix(c.params, "*") {
		return value.Errorf("%s does not take %d arguments", c.name, len(c.args)), false
	}
	for i, arg := range c.args {
		if c.args[i], ok = convertArgument(arg, letters[min(i, len(letters)-1)]); !ok {
			return value.Errorf("argument %d of %s cannot be this %s", i+1, c.name, arg.Kind()), false
		}
	}
	return value.Value{}, true
}

func convertArgument(arg value.Value, letter byte) (value.Value, bool) {
	switch letter {
	case 's':
		arg = arg.Convert(value.StringType)
	case 'n':
		arg = arg.Convert(value.NumberType)
	case 'l':
		return arg, isSequence(arg) || arg.Opaque()
	case 'm':
		return arg, arg.Kind() == value.Map || arg.Opaque()
	case 'z':
		return arg, true
	}
	return arg, !arg.Unset() && arg.Kind() != value.Error
}

// reveals reports whether result could give away a sensitive argument. Elements that were moved carry their own mark.
func (c call) reveals(result value.Value) bool {
	computed := result.Site() == nil && result.Kind().Primitive() && c.name != "length"
	return slices.ContainsFunc(c.args, func(arg value.Value) bool {
		return arg.Sensitive() || computed && arg.HoldsSensitive()
	})
}

// unknown is the result when the arguments are not known well enough.
func (c call) unknown() value.Value {
	return value.Computed(c.name, c.args...).WithShape(value.Shape{Type: c.result, NotNull: c.result != nil})
}

// invalid is the result when Terraform would reject the arguments.
func (c call) invalid() value.Value { return value.Errorf("%s fails on these arguments", c.name) }

func (c call) tooLarge() value.Value {
	return value.OverLimit("the result of " + c.name + " is too large")
}

func (c call) known() bool {
	return !slices.ContainsFunc(c.args, func(arg value.Value) bool { return !arg.Known() })
}

// size counts the nodes of all arguments.
func (c call) size() (nodes int) {
	for _, arg := range c.args {
		nodes += arg.Size()
	}
	return nodes
}

// text returns an argument that is a known string.
func (c call) text(i int) string {
	s, _ := c.args[i].Text()
	return s
}

// answer turns a Truth into the result.
func (c call) answer(truth value.Truth) value.Value {
	if truth == value.Maybe {
		return c.unknown()
	}
	return value.NewBool(truth == value.Yes)
}

// onKnown applies f only to arguments that are wholly known.
func onKnown(f func(call) value.Value) func(call) value.Value {
	return func(c call) value.Value {
		if !c.known() {
			return c.unknown()
		}
		return f(c)
	}
}

// impure is a function whose result differs from one run or machine to the next.
func impure(c call) value.Value {
	return value.Fresh(c.name, c.args...).WithShape(value.Shape{Type: c.result, NotNull: true, NotEmpty: true})
}
