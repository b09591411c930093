// Package analysis defines what a rule is, what it is given and what it reports.
package analysis

import (
	"fmt"
	"io/fs"
	"strings"
)

// Severity says how sure and how bad a finding is.
type Severity string

// The severities, worst first.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Notice  Severity = "notice"
)

// Rule finds one kind of fault. It holds no state and does no I/O.
type Rule struct {
	ID string
	// Severity is that of a finding that names none.
	Severity Severity
	// Masks holds the ids or globs of rules that cannot see their fault while this one's stands. A fix is not
	// withheld for uncovering them.
	Masks []string
	// Run is nil for a rule that is about no root.
	Run func(*Pass)

	pages fs.FS
}

// Area returns the rules of one folder, each with its page, ID.md, from pages.
func Area(pages fs.FS, rules ...*Rule) []*Rule {
	for _, rule := range rules {
		rule.pages = pages
	}
	return rules
}

// Page returns the rule's documentation, in Markdown. It is empty if there is none.
func (r *Rule) Page() string {
	page, err := fs.ReadFile(r.pages, r.ID+".md")
	if err != nil {
		return ""
	}
	return string(page)
}

// Summary returns the paragraph under the title of the page, on one line.
func (r *Rule) Summary() string {
	_, body, _ := strings.Cut(r.Page(), "\n\n")
	paragraph, _, _ := strings.Cut(body, "\n\n")
	return strings.Join(strings.Fields(paragraph), " ")
}

// Check runs the rule. A panic is returned as an error, so that it costs no other rule.
func (r *Rule) Check(input *Input) (findings []Finding, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			findings, err = nil, fmt.Errorf("the rule %s failed: %v", r.ID, cause)
		}
	}()
	pass := &Pass{Input: input, rule: r}
	if r.Run != nil {
		r.Run(pass)
	}
	return pass.findings, nil
}
