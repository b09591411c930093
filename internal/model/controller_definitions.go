package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Unserved returns the reason why the controller's definitions lack an object's API version, if they certainly do.
func (c *Controller) Unserved(o *KubeObject) (facts.UnservedAPI, bool) {
	apiVersion, _ := o.APIVersion.Text()
	group, version, _ := strings.Cut(apiVersion, "/")
	for _, api := range c.Facts.Unserved {
		if slices.Contains(c.Facts.Groups, group) && slices.Contains(api.Kinds, o.Kind) && (api.API == "" || api.API == version) && c.Versions.Within(api.Versions) {
			return api, version != "v1beta1" || c.Chart == KarpenterChart || c.Values().On("crds.unsafeServeV1Beta1", false) == value.No
		}
	}
	return facts.UnservedAPI{}, false
}

// DefinesItsKinds reports whether the definitions of a controller's kinds certainly come at its chart's version.
func (m *Model) DefinesItsKinds(c *Controller) bool {
	own := c.Args.Get("skip_crds").Truth().Not()
	if c.Chart != KarpenterChart {
		own = own.And(c.Values().On("installCRDs", true))
	}
	return own == value.Yes && !slices.ContainsFunc(m.Releases(), func(r *Release) bool {
		rival := r != c.Release && r.Is(c.Target) != value.No && (r.Chart == c.Chart || r.Chart == c.Chart+"-crd" || r.Chart == "" && !r.Local)
		return rival && !value.Same(r.Version, c.Version)
	})
}

// MayDefine reports whether anything but a controller's own chart may bring the definitions of an API group.
func (m *Model) MayDefine(c *Controller, group string) bool {
	return m.Opaque(c.Target) || slices.ContainsFunc(m.KubeObjects("CustomResourceDefinition"), func(o *KubeObject) bool {
		return o.Target.Is(c.Target).And(o.Name.HasSuffix(group)) != value.No
	}) || slices.ContainsFunc(m.Releases(), func(r *Release) bool {
		return r != c.Release && r.Is(c.Target) != value.No && (r.Chart == c.Chart || strings.Contains(r.Chart, "crd"))
	})
}
