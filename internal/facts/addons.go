package facts

// Addon is an add-on of the EKS catalogue.
type Addon struct {
	// NeedsNodes is true when it is known to run a Deployment, and so is not active until a pod can be scheduled.
	NeedsNodes bool `yaml:"needs_nodes"`
}

// Addons gives the best-known add-ons, by name. The catalogue has more.
var Addons = lazy[map[string]Addon]("addons")
