// Package lazy puts off work that would otherwise be done at every start of the program.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles the pattern when it is first called. Like regexp.MustCompile, it panics
// on a malformed one, so a test must call it.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
