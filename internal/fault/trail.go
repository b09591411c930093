package fault

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/ekscheck/ekscheck/internal/value"
)

// maxInputs bounds the walk over what a value was computed from.
const maxInputs = 200

// Trail is the code that makes a value.
type Trail struct {
	// Hops runs from where the value is written to where it is used.
	Hops []hcl.Range
	// Inputs holds what it was computed from, nearest first.
	Inputs []hcl.Range
}

func trailOf(v value.Value) Trail {
	hops, queue := follow(v.Site())
	trail := Trail{Hops: hops}
	seen := map[*value.Site]bool{}
	for ; len(queue) > 0 && len(seen) < maxInputs; queue = queue[1:] {
		if site := queue[0]; !seen[site] {
			seen[site] = true
			hops, inputs := follow(site)
			trail.Inputs, queue = append(trail.Inputs, hops...), append(queue, inputs...)
		}
	}
	return trail
}

// follow returns the places that a value passed through, origin first, and the inputs of each.
func follow(site *value.Site) (hops []hcl.Range, inputs []*value.Site) {
	for ; site != nil; site = site.From {
		if site.Range.Filename != "" {
			hops = append(hops, site.Range)
		}
		inputs = append(inputs, site.Inputs[:min(len(site.Inputs), maxInputs)]...)
	}
	slices.Reverse(hops)
	return hops, inputs
}
