package model

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Provisioner is a command that Terraform runs as it creates a resource.
type Provisioner struct {
	*Entity
	Command value.Value
}

// Provisioners returns the bodies of the provisioner blocks that run on creation.
func (m *Model) Provisioners() []Provisioner {
	return once(m, func(m *Model) []Provisioner {
		var found []Provisioner
		for _, module := range m.Config.Modules() {
			for _, block := range module.Code.Resources {
				if !slices.ContainsFunc(block.Body.Blocks, func(b *hclsyntax.Block) bool { return b.Type == "provisioner" }) {
					continue
				}
				for _, o := range module.Instances(block) {
					found = append(found, provisionersOf(o)...)
				}
			}
		}
		return found
	})
}

func provisionersOf(o *eval.Object) []Provisioner {
	var found []Provisioner
	for _, body := range o.Args.Blocks("provisioner") {
		if body.Get("when").Site().Source() != "destroy" {
			found = append(found, Provisioner{Block(o), body.Get("command").Or(value.Fresh("a remote command"))})
		}
	}
	return found
}

// PausesBetween reports whether a sleep or a command runs after first and before second.
func (m *Model) PausesBetween(first, second Subject) bool {
	var pauses []Subject
	for _, sleep := range m.Config.Objects("time_sleep") {
		pauses = append(pauses, Block(sleep))
	}
	for _, provisioner := range m.Provisioners() {
		pauses = append(pauses, provisioner)
	}
	return slices.ContainsFunc(pauses, func(pause Subject) bool {
		return m.WaitsFor(second, pause) && (pause.Declared().Object == first.Declared().Object || m.WaitsFor(pause, first))
	})
}
