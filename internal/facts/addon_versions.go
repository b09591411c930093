package facts

import "github.com/ekscheck/ekscheck/internal/versions"

// AddonVersion is what is known of an EKS add-on on one Kubernetes minor version.
type AddonVersion struct {
	Kubernetes versions.Version `yaml:"kubernetes"`
	// Build is a value for addon_version that suits it.
	Build string `yaml:"build"`
	// NewestLine is the highest minor version that AWS lists for it; zero when unknown.
	NewestLine versions.Version `yaml:"newest_line"`
}

var addonVersions = lazy[map[string][]AddonVersion]("addon-versions")

// AddonFor looks up an add-on, such as "coredns", for a cluster's version.
func AddonFor(addon string, kubernetes versions.Version) (AddonVersion, bool) {
	for _, known := range addonVersions()[addon] {
		if sameMinor(known.Kubernetes, kubernetes) {
			return known, true
		}
	}
	return AddonVersion{}, false
}
