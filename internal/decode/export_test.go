package decode

import "github.com/ekscheck/ekscheck/internal/value"

// Locate returns the place where the bytes from start to end of text were written.
func Locate(text value.Value, start, end int) *value.Site { return outlined(text).locate(start, end) }
