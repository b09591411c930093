package model

import (
	"bytes"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// AddFieldBefore gives a map of a manifest a text field. In YAML it gets a line of its own, above a field that is there.
func AddFieldBefore(parent value.Value, existing, name, text string) edit.Change {
	site := parent.Get(existing).Site()
	if site == nil || site.Expr != nil || site.Key == nil {
		return edit.SetString(parent.Get(name), text)
	}
	src, at := site.Home.Read(site.Key.Filename), *site.Key
	indent := string(src[bytes.LastIndexByte(src[:at.Start.Byte], '\n')+1 : at.Start.Byte])
	if strings.TrimLeft(indent, " \t") != "" {
		return edit.Change{}
	}
	at.End = at.Start
	return edit.Bytes(src, at, name+": "+text+"\n"+indent)
}

// MoveToNamespace moves one object, and no other that the same code makes.
func (m *Model) MoveToNamespace(o *KubeObject, namespace string) edit.Change {
	return m.editAlone(o.Namespace, edit.Set(o.Namespace, edit.Quote(namespace)), edit.SetString(o.Namespace, namespace),
		func(other *KubeObject) (value.Value, bool) { return other.Namespace, value.Same(other.Name, o.Name) })
}

// editAlone changes a field at its argument, since a variable behind it often serves other objects too, or else at its
// origin. It takes neither if that reaches an object which the change does not suit. With read it gets each object's
// field, and whether it does.
func (m *Model) editAlone(field value.Value, atArgument, atOrigin edit.Change, read func(*KubeObject) (value.Value, bool)) edit.Change {
	for _, o := range m.KubeObjects() {
		other, suits := read(o)
		if !suits && sameSite(other, field) {
			atArgument = edit.Change{}
		}
		if !suits && sameCode(other, field) {
			atOrigin = edit.Change{}
		}
	}
	return edit.First(atArgument, atOrigin)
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
