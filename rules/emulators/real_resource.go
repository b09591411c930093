package emulators

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var realResource = &analysis.Rule{ID: "emulator-real-resource", Severity: analysis.Warning, Run: checkRealResource}

func checkRealResource(p *analysis.Pass) {
	for _, emulator := range p.EKS.Emulators() {
		for _, lookup := range emulator.NetworkLookups() {
			checkNetworkID(p, lookup)
		}
		for _, lookup := range emulator.ImageLookups() {
			if at, absent := absentImage(lookup); absent && emulator.IsMoto() && p.EKS.ToolingMentions("MOTO_AMIS_PATH") == value.No {
				p.Report(analysis.Finding{
					Subject: lookup, Cause: "image", At: at,
					Message: fmt.Sprintf("%s searches moto for an image by %q, which moto's catalogue does not have, so the plan will fail; pass the image id in when testing", lookup.Object.Name(), at),
					Symptom: "Your query returned no results",
				})
			}
		}
		for _, lookup := range emulator.ParameterLookups() {
			if startsWithAny(lookup.Key, facts.Moto().LacksParameters) && emulator.IsMoto() {
				p.Report(analysis.Finding{
					Subject: lookup, Cause: "parameter", At: lookup.Key,
					Message: fmt.Sprintf("%s reads %q from moto, which does not have that public parameter, so the plan will fail; pass the image id in when testing", lookup.Object.Name(), lookup.Key),
					Symptom: "ParameterNotFound",
				})
			}
		}
	}
}

var networkID = lazy.Regexp(`^(vpc|subnet)-\w+$`)

func checkNetworkID(p *analysis.Pass, lookup model.Lookup) {
	id, _ := lookup.Key.Text()
	// An id that comes through another block is reported there.
	if !networkID().MatchString(id) || len(lookup.Key.Refs()) > 0 {
		return
	}
	symptom := "InvalidSubnetID.NotFound"
	if strings.HasPrefix(id, "vpc") {
		symptom = "InvalidVpcID.NotFound"
	}
	p.Report(analysis.Finding{
		Subject: lookup, Cause: lookup.Key.String(), At: lookup.Key, Symptom: symptom,
		Message: fmt.Sprintf("%s asks the emulator for %q, but an emulator starts without your account's network and makes up its own ids; create the network in the test, or look up the default VPC", lookup.Object.Name(), lookup.Key),
	})
}

// absentImage returns the owner or the name because of which a search finds nothing in moto.
func absentImage(lookup model.ImageLookup) (value.Value, bool) {
	otherOwner := func(owner value.Value) bool { return owner.Is(facts.Moto().LacksImageOwner) != value.Yes }
	switch {
	case len(lookup.Owners) > 0 && !slices.ContainsFunc(lookup.Owners, otherOwner):
		return lookup.Owners[0], true
	case len(lookup.Names) > 0 && !slices.ContainsFunc(lookup.Names, mayMatch):
		return lookup.Names[0], true
	}
	return value.Value{}, false
}

// mayMatch reports whether moto may have an image whose name matches a pattern.
func mayMatch(pattern value.Value) bool {
	return !startsWithAny(pattern, facts.Moto().LacksImageNames) || slices.ContainsFunc(facts.Moto().EKSImages, func(image string) bool {
		matched, err := path.Match(pattern.Outline("*"), image)
		return matched || err != nil
	})
}

func startsWithAny(text value.Value, prefixes []string) bool {
	return value.Any(prefixes, text.HasPrefix) == value.Yes
}
