package nodes

import (
	"fmt"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var templateConflict = &analysis.Rule{ID: "node-launch-template-conflict", Severity: analysis.Error, Run: checkTemplateConflict}

func checkTemplateConflict(p *analysis.Pass) {
	for _, g := range p.EKS.ManagedGroups() {
		if template := templateOf(p, g); template.Used == value.Yes {
			checkDiskSize(p, g, template)
			checkRemoteAccess(p, g, template)
			checkInstanceTypes(p, g, template)
			checkImageChoices(p, g, template)
			checkReserved(p, g, template)
		}
	}
}

func checkDiskSize(p *analysis.Pass, g *model.Compute, template *model.Template) {
	size := g.SentDiskSize()
	if size.IsSet() != value.Yes || size.Is("0") == value.Yes { // The provider does not send a zero.
		return
	}
	p.Report(analysis.Finding{
		Subject: g, Cause: "disk_size", At: size, Related: templateNote(g),
		Message: fmt.Sprintf("%s sets disk_size and has a launch template, so EKS will reject it; set the size in the template's block_device_mappings", g),
		Symptom: "Disk size must be specified within the launch template",
		Fix:     replacingFix(g, "Move the size to the launch template", "the nodes are replaced", template.MoveDiskSize()),
	})
}

func checkRemoteAccess(p *analysis.Pass, g *model.Compute, template *model.Template) {
	access := g.RemoteAccess()
	if access.Key.IsEmpty().And(access.Sources.IsEmpty()) != value.No {
		return
	}
	p.Report(analysis.Finding{
		Subject: g, Cause: "remote_access", At: access.Block, Related: templateNote(g),
		Message: fmt.Sprintf("%s sets remote_access and has a launch template, so EKS will reject it; set key_name instead, and allow SSH in a security group", g),
		Symptom: "Remote access configuration cannot be specified with a launch template",
		Fix:     replacingFix(g, "Move the key to the launch template", "EKS no longer opens port 22 on the nodes", template.MoveSSHKey()),
	})
}

func checkInstanceTypes(p *analysis.Pass, g *model.Compute, template *model.Template) {
	hasTypes := func(c *model.Compute) bool { return c.InstanceTypes().IsEmpty() == value.No }
	if template.InstanceType().IsEmpty() != value.No || !hasTypes(g) {
		return
	}
	p.Report(analysis.Finding{
		Subject: g, Cause: "instance_type", At: template.InstanceType(), Related: notesOn(g.InstanceTypes(), "the group's instance types"),
		Message: fmt.Sprintf("%s and its launch template both name instance types, so EKS will reject it; keep one of the two", g),
		Symptom: "Cannot specify instance types in launch template and API Request",
		Fix:     analysis.Unsafe("Delete the template's instance type", "the group's own types are used", template.Drop(template.InstanceType(), hasTypes)),
	})
}

func checkImageChoices(p *analysis.Pass, g *model.Compute, template *model.Template) {
	if template.HasImage() != value.Yes {
		return
	}
	choices := g.ImageChoices()
	if len(choices) == 0 {
		return
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = choice.Name
	}
	symptom := "You cannot specify a kubernetes version to use when specifying an image id"
	if value.Same(choices[0].Value, g.AMIType()) {
		symptom = "You cannot specify an AMI Type other than CUSTOM, when specifying an image id in your launch template"
	}
	p.Report(analysis.Finding{
		Subject: g, Cause: "image_id", At: firstWritten(choices[0].Value, template.Reference), Related: notesOn(template.Image(), "the template's image"),
		Message: fmt.Sprintf("%s sends %s although its launch template names an image, so EKS will reject it; %s", g, strings.Join(names, " and "), g.ImageChoiceRemedy()),
		Symptom: symptom,
		Fix:     analysis.Safe("Leave the choice of image to the template", g.DropImageChoices(choices)),
	})
}

func checkReserved(p *analysis.Pass, g *model.Compute, template *model.Template) {
	for _, setting := range template.Reserved() {
		finding := analysis.Finding{
			Subject: g, Cause: setting.Name, At: setting.Value,
			Message: fmt.Sprintf("the launch template of %s sets %s, which a managed group cannot have, so EKS will reject the group; delete it from the template", g, setting.Name),
		}
		if setting.Name == model.InstanceProfile {
			finding.Fix = analysis.Safe("Delete the instance profile", template.Drop(setting.Value, func(*model.Compute) bool { return true }))
		}
		p.Report(finding)
	}
}
