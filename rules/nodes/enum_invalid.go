package nodes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var enumInvalid = &analysis.Rule{
	ID: "node-enum-invalid", Severity: analysis.Error, Run: checkEnumInvalid,
	// They cannot tell the system or the architecture from a misspelt AMI type.
	Masks: []string{al2Unsupported.ID, archMismatch.ID, legacyBootstrap.ID, userDataNotMIME.ID, imdsHopLimit.ID, versionSkew.ID},
}

func checkEnumInvalid(p *analysis.Pass) {
	for _, g := range p.EKS.ManagedGroups() {
		valid := facts.NodeGroups()
		checkSpelling(p, g, "ami_type", g.ReadAMIType(), valid.AMITypes)
		checkBareSystem(p, g, g.ReadAMIType())
		checkSpelling(p, g, "capacity_type", g.CapacityType(), valid.CapacityTypes)
		for _, taint := range g.Taints() {
			checkSpelling(p, g, "effect", taint.Effect, valid.TaintEffects)
		}
	}
}

var withoutSeparators = strings.NewReplacer("-", "", "_", "")

func folded(s string) string { return strings.ToUpper(withoutSeparators.Replace(s)) }

// checkSpelling reports only a misspelling of a valid value, since AWS keeps adding values.
func checkSpelling(p *analysis.Pass, g *model.Compute, name string, v value.Value, valid []string) {
	text, known := v.Text()
	if !known || slices.Contains(valid, text) {
		return
	}
	i := slices.IndexFunc(valid, func(s string) bool { return folded(s) == folded(text) || folded(s) == folded(text)+"STANDARD" })
	if i < 0 {
		return
	}
	p.Report(analysis.Finding{
		Subject: g, Cause: name + ":" + valid[i], At: v,
		Message: fmt.Sprintf("%s sets %s to %q, which EKS spells %q, so the plan will fail", g, name, v, valid[i]),
		Symptom: "expected " + name + " to be one of",
		Fix:     analysis.Safe(fmt.Sprintf("Write %q", valid[i]), g.Respell(v, valid[i])),
	})
}

func checkBareSystem(p *analysis.Pass, g *model.Compute, amiType value.Value) {
	text, _ := amiType.Text()
	if system := model.System(folded(text)); system.AmazonLinux() || system == model.Bottlerocket {
		example := facts.NodeGroups().AMITypes[slices.IndexFunc(facts.NodeGroups().AMITypes, func(s string) bool { return strings.HasPrefix(s, string(system)+"_") })]
		p.Report(analysis.Finding{
			Subject: g, Cause: "ami_type:" + string(system), At: amiType,
			Message: fmt.Sprintf("%s sets ami_type to %q, which names no architecture, so the plan will fail; write a whole type, such as %q", g, amiType, example),
			Symptom: "expected ami_type to be one of",
		})
	}
}
