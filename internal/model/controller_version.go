package model

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
	"github.com/ekscheck/ekscheck/internal/versions"
)

// Kubernetes returns the version of the controller's cluster, as it is written. It is null when nothing gives it.
func (c *Controller) Kubernetes() value.Value {
	switch {
	case c.Cluster != nil:
		return c.Cluster.Version
	case c.BuiltIn:
		return c.Call.Input("cluster_version")
	}
	return value.Value{}
}

// ImageTag returns the tag that replaces the chart's own. It is null when none does.
func (c *Controller) ImageTag() value.Value {
	if !c.builtInAutoscaler() {
		return c.Values().At(c.Facts.ImageTag)
	}
	// The module has a set entry for the tag, which only a later one overrides.
	for _, set := range slices.Backward(c.Values().Sets) {
		if named := set.Name.Is(c.Facts.ImageTag); named != value.No {
			return c.Values().At(c.Facts.ImageTag)
		}
	}
	cluster := c.Call.Input("cluster_version")
	minor := cluster
	if cluster.Is("1.33") == value.Yes && c.Call.Release.AtLeast("1.22") {
		minor = value.NewString("1.32")
	}
	return c.imageOverride().Or(value.Concat(value.NewString("v"), minor, value.NewString(".0")).At(cluster.Site().Derived()))
}

func (c *Controller) imageOverride() value.Value {
	return c.Call.keyOf("cluster_autoscaler", "image_tag_override")
}

func (c *Controller) builtInAutoscaler() bool { return c.BuiltIn && c.Chart == AutoscalerChart }

// Image returns the versions of the controller itself that the release can run.
func (c *Controller) Image() versions.Range {
	lowest, _ := c.Versions.Lowest()
	switch tag := c.ImageTag(); {
	case tag.IsEmpty() != value.Yes:
		return chartVersions(tag)
	case len(c.Facts.Images) > 0:
		return c.listedImage()
	case c.Chart == LoadBalancerChart && lowest.Major() == 1:
		return versions.MustParseRange(fmt.Sprintf("~> 2.%d.0", lowest.Minor()))
	}
	return c.Versions
}

func (c *Controller) listedImage() versions.Range {
	if lowest, _ := c.Versions.Lowest(); lowest.Compare(versions.MustParse(c.Facts.Newest)) > 0 {
		return versions.Range{}
	}
	for _, step := range slices.Backward(c.Facts.Images) {
		if c.Versions.AtLeast(step.Chart) {
			return versions.MustParseRange("~> " + step.Image + ".0")
		}
	}
	return versions.Range{}
}

// UseImage has the controller run the image of a tag.
func (m *Model) UseImage(c *Controller, tag string) edit.Change {
	if c.builtInAutoscaler() && c.imageOverride().Written() {
		return edit.SetString(c.imageOverride(), tag)
	}
	return m.PutValues(c.Release, Assignment{c.Facts.ImageTag, value.NewString(tag)})
}
