// Package facts holds what ekscheck knows about the world outside a
// repository: registry module interfaces by release, the EKS calendar and the
// like. All of it is embedded, dated data, decoded on first use.
package facts

import (
	"slices"
	"strings"
	"sync"

	"github.com/ekscheck/ekscheck/internal/versions"
)

// The registry modules whose facts are bundled.
const (
	EKS                 = "terraform-aws-modules/eks/aws"
	IAM                 = "terraform-aws-modules/iam/aws"
	VPC                 = "terraform-aws-modules/vpc/aws"
	KMS                 = "terraform-aws-modules/kms/aws"
	PodIdentity         = "terraform-aws-modules/eks-pod-identity/aws"
	BlueprintsAddons    = "aws-ia/eks-blueprints-addons/aws"
	BlueprintsAddon     = "aws-ia/eks-blueprints-addon/aws"
	CloudPosseCluster   = "cloudposse/eks-cluster/aws"
	CloudPosseNodeGroup = "cloudposse/eks-node-group/aws"
)

// ModuleFacts describes every bundled release of one registry module.
type ModuleFacts struct {
	// Package is the registry address, NAMESPACE/NAME/PROVIDER.
	Package string

	table    table
	releases []Release

	mu      sync.Mutex
	indexes map[indexKey]*index
}

// Release is one tagged release of a module.
type Release struct {
	Version versions.Version
	// PastFacts is set by Resolve when the range admits releases newer than the
	// bundle. Terraform may then install one with names that this one lacks.
	PastFacts bool

	date   string
	module *ModuleFacts
}

var bundledModules = sync.OnceValue(func() map[string]func() *ModuleFacts {
	modules := map[string]func() *ModuleFacts{}
	for _, file := range dataFiles("modules/*.tsv") {
		pkg := strings.ReplaceAll(stem(file), "_", "/")
		modules[pkg] = sync.OnceValue(func() *ModuleFacts { return ParseModule(pkg, string(read(file))) })
	}
	return modules
})

// Module gives the facts of a registry address such as
// "terraform-aws-modules/eks/aws", or nil when none are bundled.
func Module(pkg string) *ModuleFacts {
	load, ok := bundledModules()[strings.ToLower(pkg)]
	if !ok {
		return nil
	}
	return load()
}

// ParseModule reads a file that the generator wrote.
func ParseModule(pkg, text string) *ModuleFacts {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	m := &ModuleFacts{Package: pkg, table: lines, indexes: map[indexKey]*index{}}
	for r := range m.table.rows("tag", rootDir, "") {
		m.releases = append(m.releases, Release{Version: versions.MustParse(r.since), date: r.values.next(), module: m})
	}
	return m
}

// Releases lists the bundled releases, oldest first. The caller must not change the slice.
func (m *ModuleFacts) Releases() []Release { return m.releases }

// Newest is the last bundled release.
func (m *ModuleFacts) Newest() Release { return m.releases[len(m.releases)-1] }

// Resolve gives the newest bundled release in the range, as Terraform would
// choose. A range that starts past the facts but inside the newest bundled
// major gets the newest release; one in a later major gets none.
func (m *ModuleFacts) Resolve(r versions.Range) (Release, bool) {
	newest := m.Newest()
	pastFacts := r.Exceeds(newest.Version)
	for _, release := range slices.Backward(m.releases) {
		if r.Allows(release.Version) {
			release.PastFacts = pastFacts
			return release, true
		}
	}
	if lowest, _ := r.Lowest(); pastFacts && lowest.Major() == newest.Version.Major() {
		newest.PastFacts = true
		return newest, true
	}
	return Release{}, false
}

// Module is the module that the release belongs to.
func (r Release) Module() *ModuleFacts { return r.module }

// At gives the interface of the root ("") or of a submodule
// ("modules/karpenter"); false when the release has no such folder.
func (r Release) At(subdir string) (Interface, bool) {
	i := Interface{release: r, dir: folder(subdir)}
	if r.module != nil {
		i.index = r.module.indexOf(i)
	}
	if i.index == nil {
		return Interface{}, false
	}
	return i, true
}
