package providers

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var authInvalid = &analysis.Rule{ID: "provider-auth-invalid", Severity: analysis.Error, Run: checkAuthInvalid}

const alphaExec = "client.authentication.k8s.io/v1alpha1"

// alphaExecGone holds the first release of each provider that refuses alphaExec.
var alphaExecGone = map[string]string{"kubernetes": "2.17", "helm": "2.6"}

func checkAuthInvalid(p *analysis.Pass) {
	for _, client := range p.EKS.Clients() {
		if client.Config == nil || !client.InUse() {
			continue
		}
		if client.CertificateEncoded() {
			p.Report(analysis.Finding{
				Address: client.Address(), Cause: "certificate", At: value.Place(client.Certificate.Site().Range),
				Related: []analysis.Note{{At: client.Certificate, Text: "the certificate comes from here"}},
				Message: fmt.Sprintf("provider %q is given the cluster's certificate in base64, as EKS hands it out, but needs PEM, so its first request will fail; wrap it in base64decode", client.Name),
				Symptom: "unable to load root certificates: unable to parse bytes as PEM block",
				Fix:     analysis.Safe("Decode the certificate", edit.Wrap(client.Certificate.Site(), "base64decode(", ")")),
			})
		}
		if gone := alphaExecGone[client.Type]; gone != "" && client.ExecVersion.Is(alphaExec) == value.Yes {
			reportAlphaExec(p, client, gone)
		}
	}
}

func reportAlphaExec(p *analysis.Pass, client *model.Client, gone string) {
	allowed := p.EKS.ProviderVersion(client.Type).Versions()
	if !allowed.Reaches(gone) {
		return
	}
	severity := analysis.Warning // A fresh init gets such a release, and an old working copy perhaps not.
	if allowed.AtLeast(gone) {
		severity = analysis.Error
	}
	p.Report(analysis.Finding{
		Address: client.Address(), Cause: "exec", At: client.ExecVersion, Severity: severity,
		Related: []analysis.Note{{At: client.Config.Args, Text: "the provider is configured here"}},
		Message: fmt.Sprintf("provider %q asks for its token in v1alpha1, which releases from %s refuse, so its first request will fail; use v1beta1", client.Name, gone),
		Symptom: `exec plugin: invalid apiVersion "` + alphaExec + `"`,
		Fix:     analysis.Safe("Use v1beta1", edit.First(edit.SetString(client.ExecVersion, model.ExecVersion), edit.Set(client.ExecVersion, edit.Quote(model.ExecVersion)))),
	})
}
