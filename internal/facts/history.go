package facts

import "github.com/ekscheck/ekscheck/internal/versions"

// Span is the first and the last bundled release that has something. Releases
// between them can lack it.
type Span struct {
	First, Last versions.Version
}

// EverSubmodule reports whether any bundled release has the folder, and which.
func (m *ModuleFacts) EverSubmodule(subdir string) (Span, bool) { return m.span("folder", subdir, "") }

// EverInput reports whether any bundled release has the input in that folder, and which.
func (m *ModuleFacts) EverInput(subdir, name string) (Span, bool) {
	return m.span("input", subdir, name)
}

// EverOutput reports whether any bundled release has the output in that folder, and which.
func (m *ModuleFacts) EverOutput(subdir, name string) (Span, bool) {
	return m.span("output", subdir, name)
}

// EverKey reports whether any bundled release reads the key from that input, and which.
func (m *ModuleFacts) EverKey(subdir, input, key string) (Span, bool) {
	return m.span("key", subdir, input+"."+key)
}

func (m *ModuleFacts) span(kind, subdir, name string) (span Span, found bool) {
	for r := range m.table.rows(kind, folder(subdir), name+"\t") {
		if !found {
			span.First, found = versions.MustParse(r.since), true
		}
		span.Last = m.Newest().Version
		if r.until != "-" {
			span.Last = versions.MustParse(r.until)
		}
	}
	return span, found
}
