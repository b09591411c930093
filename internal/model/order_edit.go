package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
)

// Await makes second wait for first, by a depends_on in the innermost module that holds both.
func (m *Model) Await(second, first Subject) edit.Change {
	for _, waiter := range withCallers(second.Declared().Object) {
		for _, awaited := range withCallers(first.Declared().Object) {
			if waiter.Module != awaited.Module {
				continue
			}
			if !m.mayDependOn(waiter, awaited) {
				return edit.Change{}
			}
			return edit.DependOn(waiter, awaited.Name())
		}
	}
	return edit.Change{}
}

// mayDependOn is false where Terraform would find a cycle, and for a module that configures a provider of its own or
// whose plan needs its data sources, which depends_on puts off.
func (m *Model) mayDependOn(waiter, awaited *eval.Object) bool {
	inWaiter := func(o *eval.Object) bool {
		return slices.ContainsFunc(withCallers(o), func(around *eval.Object) bool { return around.Block == waiter.Block })
	}
	repeatsByLookup := func(o *eval.Object) bool {
		return inWaiter(o) && slices.ContainsFunc(o.Reads("count", "for_each"), func(d eval.Dependency) bool {
			return strings.HasPrefix(d.Object.Type, "data.") && inWaiter(d.Object)
		})
	}
	if inWaiter(awaited) || slices.ContainsFunc(m.Awaited(Block(awaited)), inWaiter) || slices.ContainsFunc(m.Config.Providers(), inWaiter) {
		return false
	}
	return waiter.Child() == nil || !slices.ContainsFunc(m.blocks(), repeatsByLookup)
}

// blocks returns every resource, data source and module call out of sight.
func (m *Model) blocks() []*eval.Object {
	return slices.Concat(m.Config.Objects(m.Config.Types()...), m.Config.Calls())
}

func withCallers(o *eval.Object) []*eval.Object { return append([]*eval.Object{o}, o.Callers()...) }
