package checks

// Severity says how sure and how bad a finding is.
type Severity string

// The severities, worst first.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Notice  Severity = "notice"
)

// Report is the outcome of one run. Its lists are never nil and their order is stable.
type Report struct {
	// Version is the version of the JSON format.
	Version int `json:"version"`
	// Findings are the new findings, or all of them when there is no base.
	Findings []Finding `json:"findings"`
	// Existing are the findings that the base has too. They fail nothing.
	Existing []Finding `json:"existing"`
	// Ignored are the findings that a comment switches off.
	Ignored    []Finding    `json:"ignored"`
	NotChecked []NotChecked `json:"not_checked"`

	// Roots and Clusters count what was looked at.
	Roots    int `json:"-"`
	Clusters int `json:"-"`
}

// Finding is one fault, however many environments and instances have it.
type Finding struct {
	Rule      string   `json:"rule"`
	Severity  Severity `json:"severity"`
	Path      string   `json:"path"`
	StartLine int      `json:"start_line"`
	EndLine   int      `json:"end_line"`
	Message   string   `json:"message"`
	// Symptom is the error text that the fault causes, for people to search for.
	Symptom      string   `json:"symptom,omitempty"`
	Root         string   `json:"root"`
	Address      string   `json:"address"`
	Environments []string `json:"environments"`
	// Fingerprint identifies the finding across commits. It holds no line number or message.
	Fingerprint string `json:"fingerprint"`
	Related     []Note `json:"related"`
	// Fix is nil unless one was applied in memory and found to work.
	Fix *Fix `json:"fix,omitempty"`
	// Ignore is set on the findings of Report.Ignored.
	Ignore *Ignore `json:"ignore,omitempty"`

	// StartColumn counts characters from 1.
	StartColumn int `json:"-"`
	// Sensitive is true when the lines of the finding or of its fix hold secret data, and so belong in no log.
	Sensitive bool `json:"-"`
	// FixRefused says why the fix that the rule proposed is not offered.
	FixRefused string `json:"-"`
}

// Note is another place that plays a part in a finding.
type Note struct {
	Path      string `json:"path"`
	StartLine int    `json:"start_line"`
	EndLine   int    `json:"end_line"`
	Message   string `json:"message"`
}

// Fix is a set of edits that removes a finding.
type Fix struct {
	Title string `json:"title"`
	// Safe is false when the fix changes what is deployed in a way that its author must want.
	Safe bool `json:"safe"`
	// Effect says what an unsafe fix changes.
	Effect string `json:"effect,omitempty"`
	// Uncovers names the rules that report once the fix is applied, for faults that this one hid.
	Uncovers []string `json:"uncovers,omitempty"`
	// Edits are sorted by path and offset, and do not overlap.
	Edits []Edit `json:"edits"`
}

// Edit replaces a range of bytes in a file of the head.
type Edit struct {
	Path      string `json:"path"`
	StartByte int    `json:"start_byte"`
	EndByte   int    `json:"end_byte"`
	Text      string `json:"text"`
}

// Ignore is the comment that switches a finding off.
type Ignore struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Reason string `json:"reason"`
	// New is true when the change adds the comment.
	New bool `json:"new"`
}

// NotChecked is something that a run could not read.
type NotChecked struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`

	// Blocking is true when a limit or a panic left a changed file or an affected root unchecked.
	Blocking bool `json:"-"`
}
