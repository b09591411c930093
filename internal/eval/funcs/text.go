package funcs

import (
	"strings"
	"unicode"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/value"
)

func mapText(f func(string) string) func(call) value.Value {
	return onKnown(func(c call) value.Value { return value.NewString(f(c.text(0))) })
}

func textTest(test func(value.Value, string) value.Truth) func(call) value.Value {
	return func(c call) value.Value {
		if !c.args[1].Known() {
			return c.unknown()
		}
		return c.answer(test(c.args[0], c.text(1)))
	}
}

func split(c call) value.Value {
	if strings.Count(c.text(1), c.text(0)) > maxLibraryNodes {
		return c.tooLarge()
	}
	return value.NewStrings(strings.Split(c.text(1), c.text(0))...)
}

func join(c call) value.Value {
	var parts []value.Value
	for _, arg := range c.args[1:] {
		if !ordered(arg) {
			return c.unknown()
		}
		for _, element := range arg.Elements() {
			parts = append(parts, c.args[0], element)
		}
	}
	if len(parts) == 2 && !parts[1].Unset() {
		return parts[1].Convert(text)
	}
	return concatenate(parts[min(1, len(parts)):])
}

// maxTracked is the most pieces of one result that keep their own origins.
const maxTracked = 2000

// concatenate is value.Concat for any number of parts.
func concatenate(parts []value.Value) value.Value {
	if len(parts) <= maxTracked {
		return value.Concat(parts...)
	}
	var out strings.Builder
	for _, part := range parts {
		s, known := part.Text()
		if !known || out.Len() > value.MaxText {
			return value.Concat(parts...)
		}
		out.WriteString(s)
	}
	return value.NewString(out.String())
}

// splice applies replacements to the outline of subject, which keeps its origin if there are none.
func splice(subject value.Value, replacements []decode.Replacement) value.Value {
	s, known := subject.Text()
	switch {
	case len(replacements) == 0:
		return subject
	case !known || len(replacements) <= maxTracked:
		return decode.Splice(subject, replacements)
	}
	var parts []value.Value
	offset := 0
	for _, r := range replacements {
		parts = append(parts, value.NewString(s[offset:r.Start]), r.With)
		offset = r.End
	}
	return concatenate(append(parts, value.NewString(s[offset:])))
}

// trim removes so many bytes from the start and the end of subject.
func trim(subject value.Value, start, end int) value.Value {
	size := len(subject.Outline(decode.Hole))
	var cuts []decode.Replacement
	if start > 0 {
		cuts = append(cuts, decode.Replacement{End: start, With: value.NewString("")})
	}
	if end > 0 {
		cuts = append(cuts, decode.Replacement{Start: size - end, End: size, With: value.NewString("")})
	}
	return splice(subject, cuts)
}

func trimprefix(c call) value.Value {
	return trimAffix(c, c.args[0].HasPrefix(c.text(1)), len(c.text(1)), 0)
}

func trimsuffix(c call) value.Value {
	return trimAffix(c, c.args[0].HasSuffix(c.text(1)), 0, len(c.text(1)))
}

func trimAffix(c call, has value.Truth, start, end int) value.Value {
	switch {
	case !c.args[1].Known():
		return c.unknown()
	case has == value.Yes:
		return trim(c.args[0], start, end)
	case has == value.No || !mayTouchHole(c.args[0], c.text(1)):
		return c.args[0]
	}
	return c.unknown()
}

func trimspace(c call) value.Value {
	outline := c.args[0].Outline(decode.Hole)
	rest := strings.TrimLeftFunc(outline, unicode.IsSpace)
	kept := strings.TrimRightFunc(rest, unicode.IsSpace)
	return trimWhite(c, len(outline)-len(rest), len(rest)-len(kept), strings.HasPrefix(kept, decode.Hole), kept)
}

func chomp(c call) value.Value {
	outline := c.args[0].Outline(decode.Hole)
	kept := strings.TrimRight(outline, "\r\n")
	return trimWhite(c, 0, len(outline)-len(kept), false, kept)
}

// trimWhite trims white space, unless that lays bare a hole which may hold more of it.
func trimWhite(c call, start, end int, holeFirst bool, kept string) value.Value {
	holes := holesOf(c.args[0])
	if len(holes) > 0 && (holeFirst && !oneWord(holes[0]) || strings.HasSuffix(kept, decode.Hole) && !oneWord(holes[len(holes)-1])) {
		return keepEncoding(c.args[0], c.unknown())
	}
	return keepEncoding(c.args[0], trim(c.args[0], start, end))
}

func holesOf(subject value.Value) []value.Value {
	var holes []value.Value
	for _, piece := range subject.Pieces() {
		if !piece.Known() {
			holes = append(holes, piece)
		}
	}
	return holes
}

// oneWord reports whether a hole is part of an identifier, such as an ARN or a hash, and so has no white space.
func oneWord(hole value.Value) bool {
	shape := hole.Shape()
	return shape.NotEmpty && shape.Without != ""
}

// keepEncoding lets result remember the document that subject encodes, as they differ only in white space.
func keepEncoding(subject, result value.Value) value.Value {
	for _, encoder := range []string{"jsonencode", "yamlencode"} {
		if input, ok := subject.Decoded(encoder); ok {
			return value.Encoded(encoder, input, result)
		}
	}
	return result
}

func indent(c call) value.Value {
	spaces, known := c.args[0].Int()
	subject := c.args[1]
	outline := subject.Outline(decode.Hole)
	breaks := strings.Count(outline, "\n")
	switch {
	case !known || subject.Opaque():
		return keepEncoding(subject, c.unknown().MarkMultiline())
	case spaces < 0:
		return c.invalid()
	case spaces > value.MaxText || breaks > maxLibraryNodes || len(outline)+spaces*breaks > value.MaxText:
		return c.tooLarge()
	}
	padding := value.NewString(strings.Repeat(" ", spaces))
	var replacements []decode.Replacement
	offset := 0
	for _, piece := range subject.Pieces() {
		s := piece.Outline(decode.Hole)
		if !piece.Known() && !oneWord(piece) {
			indented := value.Computed(c.name, c.args[0], piece).WithShape(piece.Shape()).At(piece.Site())
			replacements = append(replacements, decode.Replacement{Start: offset, End: offset + 1, With: keepEncoding(piece, indented)})
		}
		for line := range strings.Lines(s) {
			if offset += len(line); strings.HasSuffix(line, "\n") {
				replacements = append(replacements, decode.Replacement{Start: offset, End: offset, With: padding})
			}
		}
	}
	return splice(subject, replacements)
}
