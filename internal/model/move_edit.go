package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/lazy"
)

// MovedBlock is the block that carries a thing to its new address.
type MovedBlock struct {
	// From and To are relative to the nearest module that holds both.
	From, To string
	// Inward is true when a lone resource moves into a module, and so leaves behind what stood next to it.
	Inward bool
	Add    edit.Change
}

// MovedBlock returns the block for a move. It moves a whole module call where it is the call that changed.
func (m *Model) MovedBlock(base *Model, from string, to *Entity) MovedBlock {
	oldSteps, newSteps := addressSteps(from), addressSteps(to.Address)
	anchors := append([]*eval.Object{to.Object}, to.Object.Callers()...)
	slices.Reverse(anchors)
	shared := 0
	for shared < min(len(anchors), len(oldSteps))-1 && oldSteps[shared] == newSteps[shared] {
		shared++
	}
	for min(len(oldSteps), len(newSteps)) > shared+1 && oldSteps[len(oldSteps)-1] == newSteps[len(newSteps)-1] {
		oldCall, newCall := oldSteps[:len(oldSteps)-1], newSteps[:len(newSteps)-1]
		if m.hasCall(strings.Join(oldCall, ".")) || base.hasCall(strings.Join(newCall, ".")) {
			break
		}
		oldSteps, newSteps = oldCall, newCall
	}
	b := MovedBlock{From: strings.Join(oldSteps[shared:], "."), To: strings.Join(newSteps[shared:], ".")}
	b.Inward = len(newSteps) > len(oldSteps) && !strings.HasPrefix(oldSteps[len(oldSteps)-1], "module.")
	needed := "1.1"
	if to.InModule() && len(newSteps) > len(anchors) {
		needed = "1.3" // Until then a move could not reach into another package.
	}
	if !m.TerraformVersion().Allowed().Below(needed) && !strings.Contains(b.To, "[*") {
		b.Add = edit.AddAfter(anchors[shared].Args, fmt.Sprintf("moved {\nfrom = %s\nto = %s\n}", b.From, b.To))
	}
	return b
}

// hasCall reports whether an instance of a module call has that address.
func (m *Model) hasCall(address string) bool {
	return slices.ContainsFunc(m.Config.Modules(), func(module *eval.Module) bool { return module.Address() == address }) ||
		slices.ContainsFunc(m.Config.Calls(), func(o *eval.Object) bool { return o.Address() == address })
}

// addressSteps splits an address into its module calls and its resource, each with its key.
func addressSteps(address string) []string { return addressStep().FindAllString(address, -1) }

var addressStep = lazy.Regexp(`[^.\[]+\.[^.\[]+(?:\[(?:"(?:[^"\\]|\\.)*"|[^\]]*)\])?`)
