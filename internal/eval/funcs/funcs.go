// Package funcs holds Terraform's built-in functions, for arguments that may be partly unknown.
package funcs

import "github.com/ekscheck/ekscheck/internal/value"

// Env is what the functions that read files need from the evaluator. Paths are as the code wrote them.
type Env interface {
	// ReadFile returns the text of a file of the repository, or an unknown when it is not there.
	ReadFile(path string) value.Value
	// FileExists says whether there is such a file. It is Maybe outside the repository.
	FileExists(path string) value.Truth
	// Glob returns the paths below dir that match pattern, relative to dir.
	Glob(dir, pattern string) ([]string, bool)
	// Render evaluates text as a template over vars.
	Render(template, vars value.Value) value.Value
}

// Call applies the function called name. No argument is an Error. A result that is one of the arguments, or one of
// their elements, keeps its site; a computed one has none. A function that is not supported gives an unknown.
func Call(_ Env, name string, args []value.Value) value.Value {
	return value.Fresh(name, args...)
}
