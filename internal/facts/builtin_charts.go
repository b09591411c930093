package facts

// BuiltInChart is a chart that eks-blueprints-addons installs, with the defaults of its newest bundled release.
type BuiltInChart struct {
	// Input holds the release's settings, and switches it on with "enable_" before it.
	Input      string `yaml:"input"`
	Name       string `yaml:"name"`
	Namespace  string `yaml:"namespace"`
	Chart      string `yaml:"chart"`
	Repository string `yaml:"repository"`
}

// BuiltInCharts gives the charts of eks-blueprints-addons.
var BuiltInCharts = lazy[[]BuiltInChart]("blueprints-charts")
