package facts

import "github.com/ekscheck/ekscheck/internal/versions"

// Listener is a chart or an add-on whose pods the API server calls.
type Listener struct {
	Name string `yaml:"name"`
	// Addon is true of an EKS add-on, and false of a chart.
	Addon bool `yaml:"addon"`
	Port  int  `yaml:"port"`
	// Defaults holds, by dotted path, the values that must stay as they are for it to be called on that port.
	Defaults map[string]string `yaml:"defaults"`
	// Error is what users see when the port is closed.
	Error string `yaml:"error"`
}

var nodePorts = lazy[struct {
	Listeners   []Listener     `yaml:"listeners"`
	Recommended map[int]string `yaml:"recommended"`
}]("node-ports")

// Listeners lists the components that the API server calls on a port other than 443 and the kubelet's.
func Listeners() []Listener { return nodePorts().Listeners }

// RecommendsNodePort reports whether the recommended rules of a release of the eks module open a port of the nodes to
// the control plane.
func RecommendsNodePort(release versions.Version, port int) bool {
	since, listed := nodePorts().Recommended[port]
	return listed && release.AtLeast(since)
}
