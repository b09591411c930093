package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

const (
	builtInClassName = "gp2"
	// builtInDefaultUntil is the first Kubernetes version whose new clusters have no default class.
	builtInDefaultUntil = "1.30"
)

func builtInClass(target Target) *StorageClass {
	return &StorageClass{
		Entity: Entity{Exists: value.Yes}, Target: target, BuiltIn: true, Name: value.NewString(builtInClassName),
		Provisioner: value.NewString(InTreeProvisioner), BindingMode: firstConsumer,
	}
}

// hasBuiltInClass reports whether the cluster certainly came with gp2. Nothing says that a local one does.
func (m *Model) hasBuiltInClass(target Target) bool {
	return target.EKS && !target.mayBeLocal() && !m.Config.Incomplete()
}

// BuiltInIsDefault reports whether gp2 is a default class: the cluster is too old to have been created without that
// mark, and nothing in the root may remove it.
func (m *Model) BuiltInIsDefault(target Target) bool {
	if minor, known := target.Cluster.Minor(); !known || minor.AtLeast(builtInDefaultUntil) || !m.hasBuiltInClass(target) {
		return false
	}
	touches := func(o *KubeObject) bool { return o.mayBe(target, value.NewString(builtInClassName)) }
	mentions := func(p Provisioner) bool { return p.Command.Contains(builtInClassName) != value.No }
	return !slices.ContainsFunc(m.KubeObjects("StorageClass", ""), touches) && !slices.ContainsFunc(m.Provisioners(), mentions)
}

const clearDefaultCode = `resource "kubernetes_annotations" %q {
%s  api_version = "storage.k8s.io/v1"
  kind        = "StorageClass"
  force       = true
  annotations = { %q = "false" }

  metadata {
    name = %q
  }

  depends_on = [%s]
}`

// ClearBuiltInDefault takes the default mark off gp2, once the class that succeeds it is there.
func (m *Model) ClearBuiltInDefault(successor *StorageClass) edit.Change {
	o := successor.Object
	provider, choice := o.Provider("kubernetes"), ""
	own := strings.HasPrefix(o.Type, "kubernetes_")
	if !own && (provider.Config == nil || m.TargetOf(provider) != successor.Target) || m.ProviderVersion("kubernetes").Versions().Below("2.10") {
		return edit.Change{}
	}
	if own {
		choice = providerLine(o, "kubernetes")
	}
	label := edit.FreeName(o.Module, "kubernetes_annotations", builtInClassName)
	return edit.AddAfter(o.Args, fmt.Sprintf(clearDefaultCode, label, choice, defaultClassAnnotation, builtInClassName, o.Name()))
}
