package analysis

import (
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Finding is one fault of one instance in one environment. Those of one rule, root and block are shown as one.
type Finding struct {
	// Subject is what breaks.
	Subject model.Subject
	// Address is filled in from Subject. A rule about syntax, which has none, sets it to the block's name or the path.
	Address string
	// Cause tells one fault of a subject from another: the rule's clause and the offending key, such as
	// "no-arn:mapRoles". It must hold no line number, and stay the same when the code is only rearranged.
	Cause string
	// Code names the block by its folder, for a fault in its text: that is the same fault whichever call reaches it.
	Code string
	// At is the value at fault, which is followed to the line that sets it. It defaults to the subject's own block.
	// For code that has no value, use value.Place.
	At       value.Value
	Severity Severity
	// Message names the object, quotes the value, says what will break, and then what to do.
	Message string
	// Symptom is the error text that people would search for.
	Symptom string
	Related []Note
	Fix     *Fix
	// IfNew is true when the fault only arises as the subject is created.
	IfNew bool

	// Rule is filled in by Report.
	Rule *Rule
}

// Note is another place that plays a part in a finding.
type Note struct {
	At   value.Value
	Text string
}

// Fix is a repair that a rule proposes. It is offered only once it has been verified.
type Fix struct {
	// Title is a verb phrase, such as "Raise the desired size to the minimum".
	Title string
	// Effect says what an unsafe fix changes, as a clause such as "the nodes are replaced". It is empty for a safe one.
	Effect  string
	Changes []edit.Change
	// Announces holds the ids of rules that report the replacement that Effect tells of.
	Announces []string
}

// Safe returns a fix that only makes the code do what it already says.
func Safe(title string, changes ...edit.Change) *Fix { return &Fix{Title: title, Changes: changes} }

// Unsafe returns a fix with an effect that its author must want.
func Unsafe(title, effect string, changes ...edit.Change) *Fix {
	return &Fix{Title: title, Effect: effect, Changes: changes}
}
