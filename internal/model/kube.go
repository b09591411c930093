package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// KubeObject is a Kubernetes object: a typed resource, a kubernetes_manifest or a kubectl_manifest.
type KubeObject struct {
	Entity
	Target
	Provider eval.Provider
	// Pointed is true when the provider's host says which cluster it is. Otherwise Target is the likeliest one.
	Pointed bool
	// Fields is the whole object.
	Fields

	// Kind is as Kubernetes spells it, and empty for a manifest that cannot be read.
	Kind string
	// APIVersion is null for a typed resource.
	APIVersion                           value.Value
	Name, Namespace, Annotations, Labels value.Value
	// Patch is true of a resource that changes an object which something else creates, such as kubernetes_annotations.
	Patch bool
}

// KubeObjects returns the Kubernetes objects of the given kinds, or all if none is given.
func (m *Model) KubeObjects(kinds ...string) []*KubeObject {
	all := collect(m, readKubeObjects)
	if len(kinds) == 0 {
		return all
	}
	return where(all, func(o *KubeObject) bool { return slices.Contains(kinds, o.Kind) })
}

func readKubeObjects(m *Model) []*KubeObject {
	var objects []*KubeObject
	for _, resourceType := range m.Config.Types() {
		family, _, _ := strings.Cut(resourceType, "_")
		if family != "kubernetes" && resourceType != "kubectl_manifest" {
			continue
		}
		for _, o := range m.Config.Objects(resourceType) {
			object := readKubeObject(o)
			object.Entity, object.Provider = *Block(o), o.Provider(family)
			object.Target, object.Pointed = m.TargetOf(object.Provider), !Connection(object.Provider).Get("host").Unset()
			objects = append(objects, object)
		}
	}
	return objects
}

func readKubeObject(o *eval.Object) *KubeObject {
	switch o.Type {
	case "kubernetes_manifest":
		return manifest(o.Args.Get("manifest"))
	case "kubectl_manifest":
		object := manifest(decode.YAML(o.Args.Get("yaml_body")))
		object.Namespace = o.Args.Get("override_namespace").Or(object.Namespace)
		return object
	}
	object := newKubeObject(Fields{o.Args, true})
	name := typeSuffix().ReplaceAllString(strings.TrimPrefix(o.Type, "kubernetes_"), "")
	object.Kind, object.Patch = kindOfType(name), strings.HasSuffix(o.Type, "_data")
	switch name {
	case "annotations", "labels", "env":
		object.Kind, _ = o.Args.Get("kind").Text()
		object.Annotations, object.Labels, object.Patch = o.Args.Get("annotations"), o.Args.Get("labels"), true
	case "default_service_account":
		object.Kind, object.Name, object.Patch = "ServiceAccount", value.NewString("default"), true
	}
	return object
}

func manifest(body value.Value) *KubeObject {
	object := newKubeObject(Fields{Body: body})
	object.Kind, _ = body.Get("kind").Text()
	object.APIVersion = body.Get("apiVersion")
	return object
}

func newKubeObject(fields Fields) *KubeObject {
	metadata := fields.In("metadata").Body
	return &KubeObject{
		Fields: fields, Name: metadata.Get("name"), Namespace: orDefaultNamespace(metadata.Get("namespace")),
		Annotations: metadata.Get("annotations"), Labels: metadata.Get("labels"),
	}
}

func orDefaultNamespace(namespace value.Value) value.Value {
	if namespace.Is("") == value.Yes {
		return defaultNamespace.At(namespace.Site())
	}
	return namespace.Or(defaultNamespace)
}

var typeSuffix = lazy.Regexp(`_v\d(beta\d)?(_data)?$`)

// kindOfType turns the middle of a resource type, such as service_account, into a kind.
func kindOfType(name string) string {
	var kind strings.Builder
	for word := range strings.SplitSeq(strings.Replace(name, "daemonset", "daemon_set", 1), "_") {
		if word == "csi" || word == "api" {
			kind.WriteString(strings.ToUpper(word))
		} else if word != "" {
			kind.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	return kind.String()
}

// Is says whether the object has that namespace and name.
func (o *KubeObject) Is(namespace, name value.Value) value.Truth {
	return value.Equal(o.Namespace, namespace).And(value.Equal(o.Name, name))
}
