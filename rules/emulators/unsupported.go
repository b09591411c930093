package emulators

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

var unsupported = &analysis.Rule{ID: "emulator-unsupported", Severity: analysis.Warning, Run: checkUnsupported}

func checkUnsupported(p *analysis.Pass) {
	for _, emulator := range p.EKS.Emulators() {
		if !emulator.Serves("eks") || !emulator.IsMoto() {
			continue
		}
		pin, pinned := p.EKS.MotoPin()
		if !pinned {
			return
		}
		moto, related := facts.Moto(), []analysis.Note{{At: pin.At, Text: "moto is pinned here"}}
		for _, cluster := range emulator.Clusters() {
			if moto.GarblesEncryption.Allows(pin.Version) && cluster.Encrypts() == value.No {
				p.Report(analysis.Finding{
					Subject: cluster, Cause: "encryption", Related: related,
					Message: fmt.Sprintf("%s has no encryption configuration, for which moto %s gives an answer that the provider cannot decode, so it creates the cluster again and fails; use moto 3.1.4 or later", cluster, pin.Version),
					Symptom: "ResourceInUseException: Cluster already exists with name",
				})
			}
		}
		for _, extra := range emulator.Extras(moto.LacksTypes) {
			if moto.LacksTypesIn.Allows(pin.Version) {
				p.Report(analysis.Finding{
					Subject: extra.Subject, Cause: extra.Type, Related: related,
					Message: fmt.Sprintf("moto %s has no API for %s, so %s will fail there; switch it off under the emulator, with count or the module's input", pin.Version, extra.Type, extra.Declared().Object.Name()),
					Symptom: "404 Not Found",
				})
			}
		}
	}
}
