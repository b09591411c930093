package nodes

import (
	"fmt"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var legacyBootstrap = &analysis.Rule{ID: "node-al2023-legacy-bootstrap", Severity: analysis.Warning, Run: checkLegacyBootstrap}

const (
	bootstrapScript = "/etc/eks/bootstrap.sh"
	scriptRemoved   = "bootstrap.sh has been removed from AL2023-based EKS AMIs"
)

var (
	// runsScript matches the script where a command starts, which is neither in a comment nor as an argument.
	runsScript = lazy.Regexp(`(?m)^(?:[^#\n]*(?:[;&|(]|\bthen\b|\bdo\b))?[ \t\-\["']*(?:(?:sudo|exec|(?:/usr)?(?:/bin/)?(?:ba)?sh|-\w+|\w+=\S*)[ \t]+)*["']?` + bootstrapScript)
	// testsScript matches a test for the script, or for the tool that succeeds it.
	testsScript = lazy.Regexp(`(?:\s-[efxsr]|command -v|which|type)[ \t]+["']?(?:` + bootstrapScript + `|\S*nodeadm)`)
)

func checkLegacyBootstrap(p *analysis.Pass) {
	for _, g := range p.EKS.AllCompute() {
		template := templateOf(p, g)
		if template.Used != value.Yes {
			continue
		}
		data := template.UserData()
		if data.Flavour == model.AL2023 {
			reportUnread(p, g, data.Unread)
		}
		text := data.Text.Outline("X")
		if !strings.Contains(text, bootstrapScript) || !runsScript().MatchString(text) || testsScript().MatchString(text) {
			continue
		}
		switch system, ifNew := g.System(); {
		case system != model.AL2023 || ifNew && !isCreated(p, g):
		case template.HasImage() == value.Yes || g.Kind == model.SelfManagedGroup:
			reportScriptOnImage(p, g, template, data)
		case template.HasImage() == value.No && data.Generated != model.AL2: // That is node-user-data-not-mime.
			p.Report(analysis.Finding{
				Subject: g, Cause: "script", At: data.At, IfNew: ifNew, Symptom: scriptRemoved, Related: templateNote(g),
				Message: fmt.Sprintf("the user data of %s runs %s, which only fails on Amazon Linux 2023, so the nodes will join without its settings; put them in a NodeConfig", g, bootstrapScript),
			})
		}
	}
}

func reportScriptOnImage(p *analysis.Pass, g *model.Compute, template *model.Template, data model.UserData) {
	if strings.Contains(data.Text.Outline(""), "NodeConfig") || mayHoldDocument(data.Text) {
		return
	}
	finding := analysis.Finding{
		Subject: g, Cause: "script", At: data.At, Severity: analysis.Error, Symptom: scriptRemoved,
		Message: fmt.Sprintf("%s runs an Amazon Linux 2023 image but joins with %s, which only fails there, so its nodes will never join; replace the script by a NodeConfig", g, bootstrapScript),
		Related: notesOn(template.Image(), "the image is set here"),
	}
	if data.Generated == model.AL2 {
		finding.At, finding.Related = template.Image(), nil
		finding.Message = fmt.Sprintf("%s runs an Amazon Linux 2023 image, but the module writes user data for Amazon Linux 2, so its nodes will never join; set an AL2023 ami_type, which picks the user data from module 20.9", g)
		finding.Fix = analysis.Unsafe("Set the AMI type of the image", "the nodes are replaced, and join with a NodeConfig", template.FollowImage())
	}
	p.Report(finding)
}

// mayHoldDocument reports whether a whole part of a multipart document is unknown.
func mayHoldDocument(text value.Value) bool {
	outline := text.Outline("\x00")
	return strings.Contains(outline, "MIME-Version") && strings.Contains(outline, "\n\x00\n")
}

func reportUnread(p *analysis.Pass, g *model.Compute, settings []model.Setting) {
	for _, setting := range settings {
		if setting.Value.IsEmpty() != value.No || strings.TrimSpace(setting.Value.Outline("X")) == "" {
			continue
		}
		p.Report(analysis.Finding{
			Subject: g, Cause: "unread:" + setting.Name, At: setting.Value,
			Message: fmt.Sprintf("%s sets %s, which the module never reads for Amazon Linux 2023, so the nodes will start without it; move it to cloudinit_pre_nodeadm, as a script or a NodeConfig", g, setting.Name),
		})
	}
}
