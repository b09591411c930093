package facts

import "github.com/ekscheck/ekscheck/internal/versions"

// Chart is what is known of a controller's Helm chart. The keys of its values are written with dots.
type Chart struct {
	// Repository has no scheme. Former maps one that the chart has left to its last version there.
	Repository string            `yaml:"repository"`
	Former     map[string]string `yaml:"former"`
	// Newest is the last version that was read.
	Newest  string       `yaml:"newest"`
	Account ChartAccount `yaml:"account"`
	Service struct {
		Made bool `yaml:"made"`
		// Switch is the value that leaves the Service out when false.
		Switch string `yaml:"switch"`
	} `yaml:"service"`
	// ClusterName lists the values that name the cluster, oldest first.
	ClusterName []ChartKey       `yaml:"cluster_name"`
	Region      string           `yaml:"region"`
	ImageTag    string           `yaml:"image_tag"`
	Permissions ChartPermissions `yaml:"permissions"`
	// Images lists the chart versions that changed the default image's minor version, oldest first.
	Images []ChartImage `yaml:"images"`
	// OldestFor maps a Kubernetes version to the first release that supports it.
	OldestFor map[string]string `yaml:"oldest_for"`
	// Groups are the API groups of the kinds in Unserved.
	Groups   []string      `yaml:"groups"`
	Unserved []UnservedAPI `yaml:"unserved"`
}

// ChartAccount says how a chart makes the service account of its controller.
type ChartAccount struct {
	// Path holds create, name and annotations. Below the version Since, Before held them.
	Path   string `yaml:"path"`
	Since  string `yaml:"since"`
	Before string `yaml:"before"`
	// Switch is a second value that must be true for the account to be made.
	Switch          string `yaml:"switch"`
	AlsoAnnotatedBy string `yaml:"also_annotated_by"`
	// Namespace is the value that overrides the release's, where that is not namespaceOverride.
	Namespace string `yaml:"namespace"`
	// Name is the default name, where it does not depend on the release.
	Name string `yaml:"name"`
	// Base stands in for the chart's name in a generated name. The release's name must then equal it to be used alone.
	Base   string `yaml:"base"`
	Suffix string `yaml:"suffix"`
}

// ChartKey is a value, and the versions of the chart that read it.
type ChartKey struct {
	Key      string         `yaml:"key"`
	Versions versions.Range `yaml:"versions"`
}

// ChartImage is the first version of a chart that ships a minor version of its controller.
type ChartImage struct {
	Chart string `yaml:"chart"`
	Image string `yaml:"image"`
}

// ChartPermissions is what a controller needs of IAM.
type ChartPermissions struct {
	// Action shows that a policy covers the controller. It is empty where permissions are not judged.
	Action string `yaml:"action"`
	// Required is true of a controller that is of no use without AWS.
	Required bool `yaml:"required"`
	// Flags are the middles of the attach_*_policy inputs that cover it, the widest first.
	Flags []string      `yaml:"flags"`
	Later []LaterAction `yaml:"later"`
}

// LaterAction is an action that a controller began to need in the version Since.
type LaterAction struct {
	Since  string `yaml:"since"`
	Action string `yaml:"action"`
	// Beside is the action that marks a policy as one that needs it, and Flags are the inputs that write such a policy.
	Beside string   `yaml:"beside"`
	Flags  []string `yaml:"flags"`
	// Modules maps a module to its first release whose policy has the action.
	Modules map[string]string `yaml:"modules"`
	// Switch is the input by which an earlier release of the Karpenter submodule grants it.
	Switch string `yaml:"switch"`
	// Minor is true when the controller goes on working without it.
	Minor bool `yaml:"minor"`
}

// UnservedAPI says that some versions of a chart lack an API version of some kinds, or all if API is empty.
type UnservedAPI struct {
	Kinds    []string       `yaml:"kinds"`
	API      string         `yaml:"api"`
	Versions versions.Range `yaml:"versions"`
	// Successor is an API version that takes the same fields.
	Successor string `yaml:"successor"`
}

// Charts gives the charts of controllers, by name.
var Charts = lazy[map[string]Chart]("charts")
