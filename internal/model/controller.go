package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
	"github.com/ekscheck/ekscheck/internal/versions"
)

// The charts that rules single out.
const (
	KarpenterChart   = "karpenter"
	AutoscalerChart  = "cluster-autoscaler"
	ExternalDNSChart = "external-dns"
	CertManagerChart = "cert-manager"
	VeleroChart      = "velero"
)

// Controller is a release of a well-known chart, taken unchanged from its makers' repository.
type Controller struct {
	*Release
	Facts facts.Chart
	// Versions are those of the chart that the release can have. They are all when that is unknown.
	Versions versions.Range
	// Unpinned is true when Versions rests on the release being installed afresh.
	Unpinned bool
}

// Controllers returns the controllers whose values are all the code's own. With isNew it tells whether one that names
// no version gets the newest.
func (m *Model) Controllers(isNew func(Subject) bool) []*Controller {
	return where(m.AllControllers(isNew), func(c *Controller) bool { return !c.InModule() })
}

// AllControllers is Controllers with those that a registry module installs, adding values of its own.
func (m *Model) AllControllers(isNew func(Subject) bool) []*Controller {
	var controllers []*Controller
	for _, r := range m.Releases() {
		c := controllerOf(r)
		if c == nil {
			continue
		}
		if r.Version.IsEmpty() == value.Yes && c.Versions.Unconstrained() && isNew(r) {
			c.Versions, c.Unpinned = versions.MustParseRange(">= "+c.Facts.Newest), true
		}
		controllers = append(controllers, c)
	}
	return controllers
}

// controllerOf returns nil for a release that is not recognised.
func controllerOf(r *Release) *Controller {
	chart, listed := facts.Charts()[r.Chart]
	if !listed || r.Local || r.Args.Get("postrender").IsEmpty() != value.Yes {
		return nil
	}
	_, repository, _ := strings.Cut(r.Repository, "://")
	c := &Controller{Release: r, Facts: chart, Versions: chartVersions(r.Version)}
	if last, former := chart.Former[repository]; former {
		c.Versions = c.Versions.Intersect(versions.MustParseRange("<= " + last))
	} else if repository != chart.Repository {
		return nil
	}
	if c.Versions.Empty() {
		return nil
	}
	return c
}

var (
	wholeVersion = lazy.Regexp(`^v?(\d+\.\d+\.\d+)([-+@].*)?$`)
	minorSeries  = lazy.Regexp(`^(?:~>? ?)?v?(\d+\.\d+)(?:\.[x*\d]+)?$`)
)

// chartVersions reads a version, or a constraint that stays within one minor version.
func chartVersions(v value.Value) versions.Range {
	text, _ := v.Text()
	var allowed versions.Range
	if match := wholeVersion().FindStringSubmatch(text); match != nil {
		allowed, _ = versions.ParseRange(match[1])
	} else if match := minorSeries().FindStringSubmatch(text); match != nil {
		allowed, _ = versions.ParseRange("~> " + match[1] + ".0")
	}
	return allowed
}

func (c *Controller) String() string { return fmt.Sprintf("release %q", c.Name) }

// VersionText returns the chart's version for a message.
func (c *Controller) VersionText() string {
	if c.Version.IsEmpty() == value.Yes {
		return "the newest chart"
	}
	return "chart " + c.Version.String()
}

// clusterLookup returns the data source through which the release reaches a cluster out of sight, or nil.
func (c *Controller) clusterLookup() *eval.Object {
	for _, ref := range Connection(c.Provider).Get("host").Mentions() {
		if o := objectOf(ref); o.Type == "data.aws_eks_cluster" {
			return o
		}
	}
	return nil
}

// ClusterName returns the name of the controller's cluster as code refers to it. It is null when nothing gives it.
func (c *Controller) ClusterName() value.Value {
	if c.Cluster != nil {
		name, _ := c.Cluster.attribute("name")
		return name.At(c.Cluster.Name.Site())
	}
	if lookup := c.clusterLookup(); lookup != nil {
		return lookup.Attr("name").At(nil)
	}
	return value.Value{}
}

// Region returns the region of the controller's cluster. It is null when nothing gives it.
func (c *Controller) Region() value.Value {
	o := c.clusterLookup()
	if c.Cluster != nil {
		o = c.Cluster.Object
	}
	if o == nil {
		return value.Value{}
	}
	if provider := o.Provider("aws").Config; provider != nil {
		return o.Args.Get("region").Or(provider.Args.Get("region"))
	}
	return o.Args.Get("region")
}

// MayBeGiven reports whether the controller's environment may hold one of the variables.
func (c *Controller) MayBeGiven(variables ...string) bool {
	values := c.Values()
	return values.Mentions(variables...) || values.Mentions("envFrom", "envSecretName") ||
		slices.ContainsFunc([]string{"env", "extraEnv", "controller.env"}, func(name string) bool {
			env := values.At(name)
			if env.Kind() == value.List {
				return slices.ContainsFunc(env.Elements(), func(variable value.Value) bool { return variable.Get("name").Opaque() })
			}
			return env.Opaque() || slices.ContainsFunc(env.Keys(), value.Value.Opaque)
		})
}

// MakesService says whether the chart makes a Service.
func (c *Controller) MakesService() value.Truth {
	if service := c.Facts.Service; service.Switch != "" {
		return c.Values().On(service.Switch, true)
	}
	return value.TruthOf(c.Facts.Service.Made)
}

// Waiver returns the setting by which Terraform goes on before the release's pods are ready, if it certainly does.
func (c *Controller) Waiver() (value.Value, bool) {
	wait := c.Args.Get("wait")
	return wait, wait.Or(on).Truth().Or(c.Args.Get("atomic").Truth()) == value.No
}

// Adopts says whether the release takes over an object that it finds in its way.
func (c *Controller) Adopts(o *KubeObject) value.Truth {
	return c.Args.Get("take_ownership").Truth().Or(o.Annotations.Get("meta.helm.sh/release-name").IsSet())
}
