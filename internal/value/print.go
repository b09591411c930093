package value

import "strings"

// maxPrinted is about the most bytes of one value that a message shows.
const maxPrinted = 200

// String returns v for a message. Text is not quoted, so print it with %q. A hole shows as the reference that it
// stands for, and a sensitive value is never shown.
func (v Value) String() string {
	var out strings.Builder
	v.print(&out)
	if out.Len() > maxPrinted {
		return strings.ToValidUTF8(out.String()[:maxPrinted], "") + "…"
	}
	return out.String()
}

func (v Value) print(out *strings.Builder) {
	text, known := v.Text()
	switch {
	case out.Len() > maxPrinted:
	case v.Sensitive():
		out.WriteString("(sensitive)")
	case known:
		out.WriteString(text)
	case v.Unset():
		out.WriteString("null")
	case len(v.Refs()) > 0:
		out.WriteString("${" + strings.TrimSuffix(v.Refs()[0].String(), ".#rest") + "}")
	case v.Opaque() && strings.HasPrefix(v.Reason(), "var."):
		out.WriteString("${" + v.Reason() + "}")
	case v.Opaque():
		out.WriteString("${" + v.code() + "}")
	case v.Kind() == Text:
		printPieces(out, v.Pieces())
	default:
		v.printCollection(out)
	}
}

// code returns the expression that computes an unknown, if that is short and holds no text, which could be a secret.
func (v Value) code() string {
	const maxCode = 40
	if origin := v.Origin(); origin != nil && origin.Expr != nil {
		if code := origin.Source(); len(code) <= maxCode && !strings.ContainsAny(code, "\"\n") {
			return code
		}
	}
	return "…"
}

func printPieces(out *strings.Builder, pieces []Value) {
	for i, piece := range pieces {
		// The known start of an attribute is already covered by the attribute's name.
		if text, ok := piece.Text(); ok && i+1 < len(pieces) {
			if whole := pieces[i+1].Shape().whole; whole != nil {
				piece = NewString(strings.TrimSuffix(text, Value{content: whole}.Prefix()))
			}
		}
		piece.print(out)
	}
}

func (v Value) printCollection(out *strings.Builder) {
	opening, closing := "[", "]"
	if v.Kind() == Map {
		opening, closing = "{", "}"
	}
	out.WriteString(opening)
	for i, entry := range v.Entries() {
		if out.Len() > maxPrinted {
			break
		}
		if i > 0 {
			out.WriteString(", ")
		}
		if v.Kind() == Map {
			entry.Key.print(out)
			out.WriteString(" = ")
		}
		entry.Value.print(out)
	}
	out.WriteString(closing)
}
