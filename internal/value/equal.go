package value

import "strings"

// Equal says whether a and b will be equal. Primitives are compared as strings, and lists as equal to sets.
func Equal(a, b Value) Truth {
	switch {
	case a.Kind() == Error || b.Kind() == Error:
		return Maybe
	case Same(a, b):
		return Yes
	case a.Unset():
		return b.IsSet().Not()
	case b.Unset():
		return a.IsSet().Not()
	case a.textual() && b.textual():
		return equalText(a, b)
	case a.Opaque() || b.Opaque():
		return Maybe
	case a.textual() || b.textual() || (a.Kind() == Map) != (b.Kind() == Map):
		return No
	}
	return equalCollections(a, b)
}

func equalCollections(a, b Value) Truth {
	x, y := a.c(), b.c()
	if x.loose || y.loose || x.lazy != nil || y.lazy != nil {
		return Maybe
	}
	if len(x.items) != len(y.items) {
		return No
	}
	answer := Yes
	for i := range x.keys {
		answer = answer.And(Equal(x.keys[i], y.keys[i]))
	}
	for i := 0; i < len(x.items) && answer != No; i++ {
		answer = answer.And(Equal(x.items[i], y.items[i]))
	}
	return answer
}

func equalText(a, b Value) Truth {
	if a.Known() && b.Known() {
		return TruthOf(comparePrimitives(a, b) == 0)
	}
	if a.Opaque() && b.Opaque() {
		return Maybe
	}
	x, y := a.Pieces(), b.Pieces()
	for len(x) > 0 && len(y) > 0 && Same(x[0], y[0]) {
		x, y = x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 && Same(x[len(x)-1], y[len(y)-1]) {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	a, b = joinParts(x), joinParts(y)
	if b.Known() {
		a, b = b, a
	}
	if s, ok := a.Text(); ok {
		return fits(s, b)
	}
	starts := strings.HasPrefix(a.Prefix(), b.Prefix()) || strings.HasPrefix(b.Prefix(), a.Prefix())
	ends := strings.HasSuffix(a.Suffix(), b.Suffix()) || strings.HasSuffix(b.Suffix(), a.Suffix())
	return TruthOf(starts && ends).And(Maybe)
}

// fits says whether the holes of text can be filled so that it reads s.
func fits(s string, text Value) Truth {
	if known, ok := text.Text(); ok {
		return TruthOf(known == s)
	}
	rest, starts := strings.CutPrefix(s, text.Prefix())
	rest, ends := strings.CutSuffix(rest, text.Suffix())
	if !starts || !ends {
		return No
	}
	middle := text.Pieces()
	if middle[0].Known() {
		middle = middle[1:]
	}
	if middle[len(middle)-1].Known() {
		middle = middle[:len(middle)-1]
	}
	if shape := middle[0].Shape(); len(middle) == 1 && (shape.NotEmpty && rest == "" || strings.ContainsAny(rest, shape.Without)) {
		return No
	}
	for _, piece := range middle {
		if literal, ok := piece.Text(); ok {
			if _, rest, ok = strings.Cut(rest, literal); !ok {
				return No
			}
		}
	}
	return Maybe
}

// Has says whether one of the elements of v is the string s.
func (v Value) Has(s string) Truth {
	return Any(v.Elements(), func(element Value) Truth { return element.Is(s) })
}
