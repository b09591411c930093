package nodes

import (
	"fmt"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var userDataNotMIME = &analysis.Rule{ID: "node-user-data-not-mime", Severity: analysis.Error, Masks: []string{legacyBootstrap.ID}, Run: checkUserDataNotMIME}

func checkUserDataNotMIME(p *analysis.Pass) {
	for _, g := range p.EKS.ManagedGroups() {
		template := templateOf(p, g)
		if amiType := g.AMIType(); template.HasImage() != value.No || !amiType.Unset() && !model.SystemOf(amiType).AmazonLinux() {
			continue
		}
		data := template.UserData()
		finding := analysis.Finding{
			Subject: g, At: data.At, Related: templateNote(g),
			Symptom: "Ec2LaunchTemplateInvalidConfiguration: User data was not in the MIME multipart format",
		}
		const outcome = "but EKS can only merge its own into a MIME multipart document, so it will reject the group"
		switch {
		case data.Generated == model.AL2:
			finding.Message = fmt.Sprintf("enable_bootstrap_user_data gives %s a bare script as user data, %s; the setting is only for groups with an ami_id", g, outcome)
			finding.Fix = analysis.Unsafe("Leave the bootstrap to EKS", "post_bootstrap_user_data and bootstrap_extra_args are no longer used", template.StopGeneratingUserData())
		case data.Gzipped:
			finding.Message = fmt.Sprintf("the user data of %s is gzipped, %s; send it uncompressed", g, outcome)
			finding.Fix = analysis.Safe("Do not compress the user data", data.Unzip())
		case isBare(data.Text):
			finding.Message = fmt.Sprintf("the user data of %s is a bare script or cloud-config, %s; make it a part of one", g, outcome)
			finding.Fix = analysis.Safe("Wrap the script in a MIME document", data.WrapScript())
		default:
			continue
		}
		p.Report(finding)
	}
}

// isBare reports whether text starts as a script or a cloud-config does. An indented heredoc puts blanks before that.
func isBare(text value.Value) bool {
	start := strings.TrimSpace(text.Prefix())
	return strings.HasPrefix(start, "#!") || strings.HasPrefix(start, "#cloud-config")
}
