package edit

import (
	"errors"
	"testing"
)

func TestApply(t *testing.T) {
	at := func(start, end int, text string) Edit { return Edit{Path: "a.tf", Start: start, End: end, Text: text} }
	for name, c := range map[string]struct {
		edits []Edit
		want  string // Empty when the edits must be refused.
	}{
		"out of order":               {[]Edit{at(4, 6, "X"), at(0, 1, "")}, "bcdX"},
		"touching":                   {[]Edit{at(0, 2, "X"), at(2, 4, "Y")}, "XYef"},
		"insertions at one place":    {[]Edit{at(2, 2, "Y"), at(2, 2, "X"), at(2, 2, "Y")}, "abYXcdef"},
		"insertion before a change":  {[]Edit{at(2, 4, "Y"), at(2, 2, "X")}, "abXYef"},
		"repeated":                   {[]Edit{at(0, 2, "X"), at(0, 2, "X")}, "Xcdef"},
		"overlapping":                {[]Edit{at(0, 3, "X"), at(2, 4, "Y")}, ""},
		"insertion inside a change":  {[]Edit{at(0, 3, "X"), at(2, 2, "Y")}, ""},
		"two texts for the one span": {[]Edit{at(0, 3, "X"), at(0, 3, "Y")}, ""},
		"past the end":               {[]Edit{at(5, 7, "X")}, ""},
		"backwards":                  {[]Edit{at(3, 2, "X")}, ""},
	} {
		got, err := Apply([]byte("abcdef"), c.edits)
		if string(got) != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

// Two edits made together give what they give one after the other, last first.
func FuzzApply(f *testing.F) {
	f.Add("abcdef", 0, 2, "x", 2, 2, "y")
	f.Add("abcdef", 1, 4, "", 3, 5, "y")
	f.Add("", -1, 4, "", 0, 0, "y")
	f.Fuzz(func(t *testing.T, src string, s1, e1 int, t1 string, s2, e2 int, t2 string) {
		a, b := Edit{Start: s1, End: e1, Text: t1}, Edit{Start: s2, End: e2, Text: t2}
		got, err := Apply([]byte(src), []Edit{a, b})
		valid := func(e Edit) bool { return 0 <= e.Start && e.Start <= e.End && e.End <= len(src) }
		switch {
		case !valid(a) || !valid(b) || a == b:
		case a.Overlaps(b):
			if !errors.Is(err, ErrOverlap) {
				t.Fatalf("got %q, %v for edits that overlap", got, err)
			}
		default:
			if a.End > b.Start {
				a, b = b, a
			}
			if want := src[:a.Start] + a.Text + src[a.End:b.Start] + b.Text + src[b.End:]; err != nil || string(got) != want {
				t.Fatalf("got %q, %v; want %q", got, err, want)
			}
		}
	})
}
