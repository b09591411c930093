package storage

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var ebsAccessMode = &analysis.Rule{ID: "storage-ebs-access-mode", Severity: analysis.Error, Run: checkEBSAccessMode}

func checkEBSAccessMode(p *analysis.Pass) {
	for _, claim := range p.EKS.Claims() {
		for _, mode := range claim.AccessModes.Elements() {
			if value.Any([]string{"ReadWriteMany", "ReadOnlyMany"}, mode.Is) != value.Yes {
				continue
			}
			class := p.EKS.ClassOf(claim)
			if class == nil || class.Driver() != model.EBSDriver && !class.ForAutoMode() || mayMultiAttach(claim, class, mode) || p.EKS.MayPickVolume(claim, class) {
				continue
			}
			reportAccessMode(p, claim, class, mode)
			break
		}
	}
}

// mayMultiAttach is true of the one kind of EBS volume that nodes can share: a raw io2 device.
func mayMultiAttach(claim *model.Claim, class *model.StorageClass, mode value.Value) bool {
	return mode.Is("ReadWriteMany").And(claim.VolumeMode.Is("Block")).And(class.Parameter("type").Is("io2")) != value.No
}

func reportAccessMode(p *analysis.Pass, claim *model.Claim, class *model.StorageClass, mode value.Value) {
	f := analysis.Finding{
		Subject: claim, Cause: claim.Name.String(), At: mode, Symptom: "Volume capabilities not supported",
		Message: fmt.Sprintf("claim %q asks for %s from storage class %q, whose EBS volumes attach to one node, so it will stay Pending; use ReadWriteOnce, or an EFS class to share files between nodes", claim.Name, mode, class.Name),
		Fix:     analysis.Unsafe("Ask for ReadWriteOnce", "only pods on one node can use the volume", askForOneNode(p.EKS, claim, mode)),
	}
	if !class.BuiltIn {
		f.Related = []analysis.Note{{At: class.Args, Text: "the class is declared here"}}
	}
	if class.ForAutoMode() {
		f.Severity = analysis.Warning // Its driver is closed, and is only taken to act like the open one.
	}
	p.Report(f)
}

// askForOneNode sets the claim's own list, as the value behind it may serve claims on other classes. In a YAML
// document only the scalar can be rewritten.
func askForOneNode(m *model.Model, claim *model.Claim, mode value.Value) edit.Change {
	if m.SharesModesAcrossClasses(claim) {
		return edit.Change{}
	}
	return edit.First(edit.Set(claim.AccessModes, `["ReadWriteOnce"]`), edit.SetString(mode, "ReadWriteOnce"))
}
