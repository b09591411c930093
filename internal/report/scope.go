package report

import (
	"strings"

	"al.essio.dev/pkg/shellescape"
)

// Scope is what a run was asked to look at. Its empty fields narrow nothing.
type Scope struct {
	Path  string
	Base  string
	Rules []string
}

// Command returns the command line, for a shell, that runs a subcommand on the same scope.
func (s Scope) Command(name string, flags ...string) string {
	words := []string{"ekscheck", name}
	if strings.HasPrefix(s.Path, "-") {
		words = append(words, "./"+s.Path)
	} else if s.Path != "" {
		words = append(words, s.Path)
	}
	if s.Base != "" {
		words = append(words, "--base", s.Base)
	}
	for _, rule := range s.Rules {
		words = append(words, "--rule", rule)
	}
	return shellescape.QuoteCommand(append(words, flags...))
}
