package versions_test

import (
	"cmp"
	"testing"

	"github.com/ekscheck/ekscheck/internal/versions"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"v1.2.3": "1.2.3", "1.30": "1.30.0", "5": "5.0.0", "1.2.3+build": "1.2.3",
		"v1.11.4-eksbuild.2": "1.11.4-eksbuild.2",
		"":                   "", "main": "", "1.": "", "1.2.3.4": "", "1.2.3-": "", "1.2.3-a b": "", "1.99999999999999999999": "",
	} {
		v, ok := versions.Parse(text)
		if ok != (want != "") || ok && v.String() != want {
			t.Errorf("Parse(%q) = %v, %v; want %q", text, v, ok, want)
		}
	}
}

func TestCompare(t *testing.T) {
	rising := []string{"1.9", "1.10.0-1", "1.10.0-beta", "1.10.0-beta.2", "1.10.0-beta.11", "1.10.0-rc1", "1.10", "1.10.1", "2"}
	for i, a := range rising {
		for j, b := range rising {
			if got := versions.MustParse(a).Compare(versions.MustParse(b)); got != cmp.Compare(i, j) {
				t.Errorf("%s compared with %s = %d", a, b, got)
			}
		}
	}
}

func TestAllows(t *testing.T) {
	for _, c := range []struct {
		constraint string
		in, out    []string
	}{
		{"", []string{"0.0.0", "99"}, nil},
		{"~> 5", []string{"5.0.0", "5.100.0"}, []string{"4.9", "6.0"}},
		{"~> 5.1", []string{"5.1.0", "5.100.0"}, []string{"5.0.9", "6.0", "6.0.0-beta1"}},
		{"~>5.0.1", []string{"5.0.1", "5.0.9"}, []string{"5.0.0", "5.1"}},
		{"> 5.0, <= 5.2, != 5.1", []string{"5.0.1", "5.1.1", "5.2"}, []string{"5.0", "5.1", "5.2.1"}},
		{"= v5.1", []string{"5.1.0"}, []string{"5.1.1"}},
		{"6.0.0-beta1, >= 5", []string{"6.0.0-beta1"}, []string{"6.0.0", "6.0.0-beta2"}},
	} {
		r := versions.MustParseRange(c.constraint)
		for _, v := range c.in {
			if !r.Allows(versions.MustParse(v)) {
				t.Errorf("%q refuses %s", c.constraint, v)
			}
		}
		for _, v := range c.out {
			if r.Allows(versions.MustParse(v)) {
				t.Errorf("%q admits %s", c.constraint, v)
			}
		}
	}
}

func TestRangeAgainstSix(t *testing.T) {
	type answers struct {
		empty, bounded, below, atLeast, reaches bool
		exact                                   string
	}
	for constraint, want := range map[string]answers{
		"":                         {reaches: true},
		">= 5":                     {reaches: true},
		"~> 5.0":                   {bounded: true, below: true},
		"<= 6.0":                   {bounded: true, reaches: true},
		"<= 6.0, != 6.0":           {bounded: true, below: true},
		">= 6":                     {atLeast: true, reaches: true},
		"> 6.0.0, < 6.0.2":         {bounded: true, atLeast: true, reaches: true, exact: "6.0.1"},
		"6.0.0-beta1":              {bounded: true, atLeast: true, reaches: true, exact: "6.0.0-beta1"},
		"6.0.0-beta1, 6.0.0-beta2": {bounded: true, empty: true},
		"~> 5.0, >= 6":             {bounded: true, empty: true},
		"5.1, != 5.1":              {bounded: true, empty: true},
	} {
		r := versions.MustParseRange(constraint)
		got := answers{r.Empty(), r.Bounded(), r.Below("6"), r.AtLeast("6"), r.Reaches("6"), ""}
		if v, ok := r.Exact(); ok {
			got.exact = v.String()
		}
		if got != want {
			t.Errorf("%q: got %+v, want %+v", constraint, got, want)
		}
	}
}

func TestBadConstraints(t *testing.T) {
	for _, constraint := range []string{"latest", "=> 5", "^5.0", ">= 5,", ">= 5 < 6", "5.x"} {
		if _, ok := versions.ParseRange(constraint); ok {
			t.Errorf("%q was accepted", constraint)
		}
	}
}

func TestIntersectLeavesItsOperandsAlone(t *testing.T) {
	shared := versions.MustParseRange(">=1, >= 2, >= 3")
	a := shared.Intersect(versions.MustParseRange("< 5, >= 3"))
	shared.Intersect(versions.MustParseRange("< 9"))
	if got, want := a.String(), ">= 1, >= 2, >= 3, < 5"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBareMajorLeavesModulesUnbounded(t *testing.T) {
	for constraint, reaches := range map[string]bool{"~> 20": true, "~> 20.0": false} {
		r, _ := versions.ParseModuleRange(constraint)
		if r.Reaches("21") != reaches || r.Bounded() == reaches || !r.AtLeast("20") {
			t.Errorf("%q: reaches 21 = %v, bounded = %v", constraint, r.Reaches("21"), r.Bounded())
		}
	}
}

func TestWithin(t *testing.T) {
	for _, c := range []struct {
		inner, outer string
		want         bool
	}{
		{"~> 5.2", ">= 5, < 6", true},
		{">= 5.2", ">= 5, < 6", false},
		{"~> 5.0", ">= 5.2", false},
		{"~> 5.0", "!= 5.1", false},
		{"~> 5.2", "!= 5.1", true},
	} {
		if got := versions.MustParseRange(c.inner).Within(versions.MustParseRange(c.outer)); got != c.want {
			t.Errorf("%q within %q = %v", c.inner, c.outer, got)
		}
	}
}
