package inspect

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/fault"
)

func TestPair(t *testing.T) {
	faults := func(lines []string) (faults []*fault.Fault) {
		for _, line := range lines {
			instance, cause, _ := strings.Cut(line, " ")
			faults = append(faults, &fault.Fault{Rule: &analysis.Rule{ID: "r"}, Instance: instance, Address: eval.WithoutKeys(instance), Message: instance + " fails", Cause: cause, Block: hcl.Range{Filename: "a.tf"}})
		}
		return faults
	}
	for name, test := range map[string]struct{ base, head, unpaired []string }{
		"a lookup is renamed":                  {[]string{"data.t.a x"}, []string{`module.m["k"].data.t.b x`}, nil},
		"a variable in the cause is":           {[]string{"t.a arn:${var.a}"}, []string{"t.a arn:${var.b}"}, nil},
		"a lookup is copied":                   {[]string{"data.t.a x"}, []string{"data.t.b x", "data.t.a x"}, []string{"data.t.b x"}},
		"one lookup becomes two":               {[]string{"data.t.a x"}, []string{"data.t.b x", "data.t.c x"}, []string{"data.t.c x"}},
		"a lookup of another type":             {[]string{"data.t.a x"}, []string{"data.u.a x"}, []string{"data.u.a x"}},
		"a resource is renamed":                {[]string{"t.a x"}, []string{"t.b x"}, []string{"t.b x"}},
		"the cause is another's":               {[]string{"t.a ${t.b.arn}"}, []string{"t.a ${t.c.arn}"}, []string{"t.a ${t.c.arn}"}},
		"a manifest is edited":                 {[]string{"t.a[*1f] x"}, []string{"t.a[*2e] x"}, nil},
		"a manifest is added":                  {[]string{"t.a[*1f] x"}, []string{"t.a[*2e] x", "t.a[*1f] x"}, []string{"t.a[*2e] x"}},
		"an instance that is named is swapped": {[]string{`t.a["x"] x`}, []string{`t.a["y"] x`}, []string{`t.a["y"] x`}},
		"a call is named like a block":         {[]string{"module.data.t.a x"}, []string{"module.data.t.b x"}, []string{"module.data.t.b x"}},
	} {
		head := faults(test.head)
		paired := pair(faults(test.base), head, nil, false)
		var unpaired []string
		for i, f := range head {
			if paired[f] == nil {
				unpaired = append(unpaired, test.head[i])
			}
		}
		if !slices.Equal(unpaired, test.unpaired) {
			t.Errorf("%s: %q is new, want %q", name, unpaired, test.unpaired)
		}
	}
}
