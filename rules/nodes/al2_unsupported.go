package nodes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var al2Unsupported = &analysis.Rule{ID: "node-al2-unsupported", Severity: analysis.Error, Run: checkAL2Unsupported}

// firstWithoutAL2 is the first Kubernetes version for which AWS publishes no Amazon Linux 2 image.
const firstWithoutAL2 = "1.33"

func checkAL2Unsupported(p *analysis.Pass) {
	for _, g := range p.EKS.Compute() {
		if g.Kind != model.FargateProfile && model.SystemOf(g.StockAMIType()) == model.AL2 {
			checkAL2Group(p, g)
		}
	}
	for _, lookup := range p.EKS.AL2Lookups() {
		if lacksAL2(lookup.Version) {
			p.Report(analysis.Finding{
				Subject: lookup, Cause: "lookup", At: lookup.Key, Symptom: lookup.Error,
				Message: fmt.Sprintf("the lookup of %q finds nothing, as Amazon Linux 2 images end at Kubernetes 1.32, so the plan will fail; look up an Amazon Linux 2023 image", lookup.Key),
			})
		}
	}
}

func lacksAL2(version value.Value) bool {
	minor, known := model.MinorVersion(version)
	return known && minor.AtLeast(firstWithoutAL2)
}

func checkAL2Group(p *analysis.Pass, g *model.Compute) {
	version, amiType := g.VersionWhenNew(), g.StockAMIType()
	staysBehind := g.Version().IsEmpty() == value.Yes || g.IgnoresVersion()
	if !lacksAL2(version) || staysBehind && !isCreated(p, g) {
		return
	}
	finding := analysis.Finding{
		Subject: g, Cause: "ami-type", At: amiType, IfNew: staysBehind,
		Message: fmt.Sprintf("%s uses %q with Kubernetes %s, but Amazon Linux 2 images end at 1.32, so the apply will fail; move to an AL2023 or Bottlerocket ami_type", g, amiType, version),
		Symptom: fmt.Sprintf("AMI Type %s is only supported for kubernetes versions 1.32 or earlier", amiType),
		Related: notesOn(version, "the version is set here"),
	}
	if g.Kind == model.SelfManagedGroup {
		finding.Symptom = g.LookupError()
	}
	if g.AMIType().Unset() {
		finding.Message += ", which the module takes for such groups from 20.9"
	}
	if successor := al2023For(g); successor != "" && p.EKS.TakesAMIType(successor) {
		change := edit.First(edit.SetString(amiType, successor), g.SetAMIType(successor))
		effect := "the nodes are replaced by ones that run Amazon Linux 2023"
		if g.Template().HasImage() != value.No {
			effect = "the nodes are replaced, and their own image must be built on Amazon Linux 2023"
		}
		finding.Fix = replacingFix(g, fmt.Sprintf("Use the AMI type %q", successor), effect, change)
	}
	p.Report(finding)
}

// al2023For returns the AMI type that succeeds the group's, or "" when that is not certain.
func al2023For(g *model.Compute) string {
	// With an own image the AMI type picks the user data, which must go on suiting that image.
	if template := g.Template(); template.Built && !model.MayBeAL2023(template.Image()) {
		return ""
	}
	switch name, _ := g.AMIType().Text(); name {
	case "AL2_x86_64", "AL2_ARM_64":
		return "AL2023" + strings.TrimPrefix(name, "AL2") + "_STANDARD"
	case "AL2_x86_64_GPU":
		types := slices.Concat(g.InstanceTypes().Elements(), g.Template().InstanceType().Elements())
		isNeuron := func(t value.Value) value.Truth { return t.HasPrefix("inf").Or(t.HasPrefix("trn")) }
		if value.Any(types, isNeuron) == value.No {
			return "AL2023_x86_64_NVIDIA"
		} else if value.All(types, isNeuron) == value.Yes {
			return "AL2023_x86_64_NEURON"
		}
	}
	return ""
}
