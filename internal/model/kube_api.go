package model

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Group returns the API group of a manifest. It is empty for the core group, a typed resource and an unknown.
func (o *KubeObject) Group() string {
	group, _, found := strings.Cut(o.APIVersion.Prefix(), "/")
	if !found {
		return ""
	}
	return group
}

// PlannedAgainstAPI reports whether planning the object asks the cluster for its schema.
func (o *KubeObject) PlannedAgainstAPI() bool { return o.Object.Type == "kubernetes_manifest" }

// RemovedAPI returns the API that the object is written for, if Kubernetes has dropped it.
func (o *KubeObject) RemovedAPI() (facts.RemovedAPI, bool) {
	if o.Typed {
		return facts.RemovedType(o.Object.Type)
	}
	version, _ := o.APIVersion.Text()
	return facts.RemovedKind(version, o.Kind)
}

// MoveToSuccessor has the object use the API that follows a removed one.
func (m *Model) MoveToSuccessor(o *KubeObject, api facts.RemovedAPI) edit.Change {
	if !api.SameFields {
		return edit.Change{}
	}
	if !o.Typed {
		return edit.SetString(o.APIVersion, api.Successor)
	}
	if api.SuccessorType == "" || !m.ProviderVersion("kubernetes").Versions().Reaches(api.SuccessorTypeSince.String()) {
		return edit.Change{}
	}
	return retype(o.Object, api.SuccessorType)
}

// retype gives a resource another type, along with the references to it.
func retype(o *eval.Object, resourceType string) edit.Change {
	uses, editable := usesOf(o)
	if !editable || o.Module.Block(resourceType+"."+o.Label()) != nil {
		return edit.Change{}
	}
	label := o.Block.LabelRanges[0]
	changes := []edit.Change{edit.Bytes(o.Args.Site().Home.Read(label.Filename), label, edit.Quote(resourceType))}
	for _, u := range uses {
		changes = append(changes, edit.Bytes(u.source, u.traversal[0].SourceRange(), resourceType))
	}
	return edit.All(changes...)
}

// DefinersOf returns what brings the custom resources of an API group to a cluster: definitions and known charts.
func (m *Model) DefinersOf(target Target, group string) []Subject {
	definers := where(m.Installed(target, facts.ChartsOfGroup()[group]...), func(chart Subject) bool {
		return chart.Declared().Args.Get("skip_crds").Truth() == value.No
	})
	for _, definition := range m.KubeObjects("CustomResourceDefinition") {
		if definition.Target == target && definition.In("spec").Field("group").Is(group) == value.Yes {
			definers = append(definers, definition)
		}
	}
	return definers
}

// OffByDefault reports whether a variable that defaults to false decides if the thing, or a module around it, is
// made. That is how people hold something back for a second apply.
func (e *Entity) OffByDefault() bool {
	for _, o := range append(e.Object.Callers(), e.Object) {
		for _, argument := range []string{"count", "for_each"} {
			if repeat := o.Block.Body.Attributes[argument]; repeat != nil && readsOffSwitch(o.Module, repeat.Expr, map[string]bool{}) {
				return true
			}
		}
	}
	return false
}

func readsOffSwitch(m *eval.Module, expr hclsyntax.Expression, seen map[string]bool) bool {
	for _, traversal := range expr.Variables() {
		root, name, _ := strings.Cut(eval.Dotted(traversal[:min(2, len(traversal))]), ".")
		if local := m.Code.Locals[name]; root == "local" && local != nil && !seen[name] {
			if seen[name] = true; readsOffSwitch(m, local.Expr, seen) {
				return true
			}
		}
		if variable := m.Code.Variables[name]; root == "var" && variable != nil && m.Scope().Body(variable).Get("default").Is("false") == value.Yes {
			return true
		}
		if root == "var" && m.Call != nil && !seen["var."+name] {
			seen["var."+name] = true
			if given := m.Call.Block.Body.Attributes[name]; given != nil && readsOffSwitch(m.Call.Module, given.Expr, map[string]bool{}) {
				return true
			}
		}
	}
	return false
}
