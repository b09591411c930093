package syntax

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/value"
)

// helmMajor is the major version of the provider that a root gets.
type helmMajor struct {
	number int
	// settled is false when the constraints admit both, and Terraform merely picks the newest.
	settled bool
	// reason is the lock or the constraint that decides, if there is one.
	reason value.Value
}

func helmMajorOf(p *analysis.Pass) (helmMajor, bool) {
	requirement := p.EKS.ProviderVersion("helm")
	demands, admitted := requirement.Demands, requirement.Allowed()
	// A lock that the constraints rule out has to be replaced before Terraform runs at all.
	if lock := requirement.Lock; lock != nil && lock.Range.Within(admitted) {
		demands, admitted = append(demands[:0:0], *lock), lock.Range
	}
	major := helmMajor{number: 3, settled: admitted.AtLeast("3") || admitted.Below("3")}
	if admitted.Below("3") {
		major.number = 2
	}
	for _, demand := range slices.Backward(demands) {
		if !major.settled || demand.Range.AtLeast("3") || demand.Range.Below("3") {
			major.reason = demand.At
		}
	}
	return major, !admitted.Empty() && (major.settled || p.EKS.IsRun() && !mayBeCapped(p))
}

// mayBeCapped reports whether code out of sight may hold the provider at version 2.
func mayBeCapped(p *analysis.Pass) bool {
	config := p.EKS.Config
	if config.Incomplete() || config.Inputs.Unit != "" {
		return true
	}
	for _, m := range config.Modules() {
		for _, call := range m.Code.Calls {
			instances := m.Instances(call.Block)
			read := len(instances) > 0 && (instances[0].Child() != nil || p.EKS.CallOf(instances[0]) != nil)
			// The modules of this publisher use no Helm.
			if !read && !strings.HasPrefix(call.Source.Package, "terraform-aws-modules/") {
				return true
			}
		}
	}
	return false
}
