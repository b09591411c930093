package model

import (
	"path"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model/helm"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Release is a Helm release.
type Release struct {
	Entity
	Target
	Provider eval.Provider
	// Call is nil for a helm_release resource.
	Call *Call
	// BuiltIn is true of a release that an enable_* input of eks-blueprints-addons installs. That module adds values
	// and a role of its own, which Values does not hold.
	BuiltIn bool

	// Chart is the chart's bare name, and Repository has no final slash. Both are empty when unknown.
	Chart, Repository string
	// Local is true of a chart that is a folder or an archive.
	Local                    bool
	Name, Namespace, Version value.Value

	values *helm.Values
}

var defaultNamespace = value.NewString("default")

// Releases returns the releases that the root installs, on any cluster.
func (m *Model) Releases() []*Release {
	return collect(m, func(m *Model) []*Release {
		var releases []*Release
		for _, o := range m.Config.Objects("helm_release") {
			releases = append(releases, m.newRelease(*Block(o), o.Args.Get("version"), facts.BuiltInChart{}))
		}
		for _, call := range m.calls(facts.BlueprintsAddon, "") {
			entity := call.entity("helm_release.this[0]", wholeBlock).onlyIf(call.Input("create_release"))
			releases = append(releases, m.newRelease(entity, call.Args.Get("chart_version"), facts.BuiltInChart{}))
		}
		for _, call := range m.calls(facts.BlueprintsAddons, "") {
			releases = append(releases, m.blueprintsReleases(call)...)
		}
		return existing(releases)
	})
}

func (m *Model) blueprintsReleases(call *Call) []*Release {
	var releases []*Release
	installs := call.Input("create_kubernetes_resources").Or(on)
	for _, e := range call.entries("helm_releases") {
		r := m.newRelease(e.entity("helm_release.this[KEY]", chartStage).onlyIf(installs), e.Value.Get("chart_version"), facts.BuiltInChart{})
		r.Name = r.Name.Or(e.Key)
		releases = append(releases, r)
	}
	for _, chart := range facts.BuiltInCharts() {
		enabled, _ := call.Args.Given("enable_" + chart.Input)
		if enabled.Truth() == value.No {
			continue
		}
		entity := call.entity("module."+chart.Input+".helm_release.this[0]", chartStage).onlyIf(installs).onlyIf(enabled)
		// With no settings of its own, the release is written where it is switched on.
		if entity.Args = call.Args.Get(chart.Input); entity.Args.Unset() {
			entity.Args = entity.Args.Or(value.NewMap())
		}
		r := m.newRelease(entity, call.keyOf(chart.Input, "chart_version"), chart)
		r.BuiltIn = true
		releases = append(releases, r)
	}
	return releases
}

func (m *Model) newRelease(entity Entity, version value.Value, defaults facts.BuiltInChart) *Release {
	args := entity.Args
	r := &Release{
		Entity:    entity,
		Provider:  entity.Object.Provider("helm"),
		Call:      m.CallOf(entity.Object),
		Name:      args.Get("name").Or(textOrNull(defaults.Name)),
		Namespace: args.Get("namespace").Or(textOrNull(defaults.Namespace), defaultNamespace),
		Version:   version,
	}
	r.Target = m.TargetOf(r.Provider)
	m.locateChart(r, args.Get("chart").Or(textOrNull(defaults.Chart)), args.Get("repository").Or(textOrNull(defaults.Repository)))
	return r
}

func textOrNull(s string) value.Value {
	if s == "" {
		return value.Value{}
	}
	return value.NewString(s)
}

func (m *Model) locateChart(r *Release, chart, repository value.Value) {
	name, known := chart.Text()
	if !known {
		return
	}
	folder, base := path.Split(name)
	address, _ := repository.Text()
	if repository.IsEmpty() == value.Yes || strings.Contains(folder, "://") {
		address = folder
	}
	r.Chart, r.Repository = base, strings.TrimSuffix(address, "/")
	inTree := m.Config.Tree().Exists(path.Join(m.Config.Root.Code.Dir, address, base, "Chart.yaml"))
	r.Local = inTree || strings.HasPrefix(address, ".") || strings.HasPrefix(address, "/") || strings.HasSuffix(base, ".tgz") ||
		address == "" && repository.Known()
}

// Values returns the values that the code gives the release.
func (r *Release) Values() helm.Values {
	if r.values == nil {
		values := helm.Read(r.Args)
		r.values = &values
	}
	return *r.values
}
