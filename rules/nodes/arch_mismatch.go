package nodes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var archMismatch = &analysis.Rule{ID: "node-ami-arch-mismatch", Severity: analysis.Error, Run: checkArchMismatch}

// architecture is a processor family, spelt as in an AMI type.
type architecture string

const (
	x86 architecture = "x86_64"
	arm architecture = "ARM_64"
)

func (a architecture) String() string { return map[architecture]string{x86: "x86", arm: "Arm"}[a] }

var (
	// instanceFamily leaves out families with other hyphenated parts, whose names do not tell their processor.
	instanceFamily = lazy.Regexp(`^[a-z]+\d+[a-z\d]*(-flex)?\.`)
	armFamily      = lazy.Regexp(`^(a1\.|[a-z]+\d+g)`)
)

// instanceArchitecture is empty when the type does not tell.
func instanceArchitecture(instanceType value.Value) architecture {
	switch name := instanceType.Prefix(); {
	case !instanceFamily().MatchString(name) || strings.HasPrefix(name, "mac"):
		return ""
	case armFamily().MatchString(name):
		return arm
	}
	return x86
}

func imageArchitecture(amiType value.Value) architecture {
	switch {
	case amiType.Unset() || amiType.Contains(string(x86)) == value.Yes:
		return x86
	case amiType.Contains(string(arm)) == value.Yes:
		return arm
	}
	return ""
}

func checkArchMismatch(p *analysis.Pass) {
	for _, g := range p.EKS.ManagedGroups() {
		amiType, template := g.SentAMIType(), templateOf(p, g)
		image := imageArchitecture(amiType)
		if image == "" || template.HasImage() != value.No {
			continue
		}
		types := slices.Concat(g.InstanceTypes().Elements(), template.InstanceType().Elements())
		misfit := slices.IndexFunc(types, func(t value.Value) bool { return instanceArchitecture(t) != "" && instanceArchitecture(t) != image })
		if misfit >= 0 && !staysAsItIs(p, g) {
			reportMisfit(p, g, types, types[misfit])
		} else if len(types) == 0 && image == arm && isCreated(p, g) {
			p.Report(analysis.Finding{
				Subject: g, Cause: "no-instance-type", At: amiType, Severity: analysis.Warning, IfNew: true,
				Message: fmt.Sprintf(`%s has the Arm image %q and no instance type, so EKS picks "t3.medium", an x86 type that cannot boot it; set instance_types to Arm types`, g, amiType),
				Symptom: "[t3.medium] is not a valid instance type for requested amiType " + amiType.String(),
			})
		}
	}
}

// staysAsItIs reports whether the code does not say what an existing group runs: Terraform ignores that, or the AMI
// type was only deleted from the code.
func staysAsItIs(p *analysis.Pass, g *model.Compute) bool {
	old := g.Before(p.Base())
	return old != nil && (g.IgnoresMachines() || g.AMIType().Unset() && !old.AMIType().Unset()) && !isCreated(p, g)
}

func reportMisfit(p *analysis.Pass, g *model.Compute, types []value.Value, misfit value.Value) {
	amiType, wanted := g.AMIType(), instanceArchitecture(misfit)
	image := fmt.Sprintf("the %s image %q", imageArchitecture(amiType), amiType)
	if !amiType.Written() {
		image = "the default x86 image"
	}
	finding := analysis.Finding{
		Subject: g, Cause: "instance-type:" + string(wanted), At: misfit,
		Message: fmt.Sprintf("%s runs %s on %q, an %s instance type, so the apply will fail; give the group an ami_type and instance types of one architecture", g, image, misfit, wanted),
		Symptom: fmt.Sprintf("[%s] is not a valid instance type for requested amiType", misfit),
		Related: notesOn(amiType, "the AMI type is set here"),
	}
	name, known := amiType.Or(value.NewString("AL2023_x86_64_STANDARD")).Text()
	other := strings.Replace(name, string(imageArchitecture(amiType)), string(wanted), 1)
	mixed := slices.ContainsFunc(types, func(t value.Value) bool { return instanceArchitecture(t) != wanted })
	if known && !mixed && slices.Contains(facts.NodeGroups().AMITypes, other) {
		finding.Fix = replacingFix(g, fmt.Sprintf("Use the AMI type %q", other), fmt.Sprintf("every pod on the group needs an image for %s", wanted), g.SetAMIType(other))
	}
	p.Report(finding)
}
