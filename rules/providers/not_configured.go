package providers

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var notConfigured = &analysis.Rule{
	ID: "provider-not-configured", Severity: analysis.Warning, Run: checkNotConfigured,
	// These rules wait until a provider certainly points at the cluster.
	Masks: []string{"access-no-admin", "access-auth-mode", "k8s-manifest-plan-time", "version-removed-api"},
}

// unreachable holds what each provider says when it has no host.
var unreachable = map[string]string{
	"kubernetes": "dial tcp 127.0.0.1:80: connect: connection refused",
	"helm":       "Kubernetes cluster unreachable: invalid configuration: no configuration has been provided",
}

// maxUsers is the most users of a provider that a finding points at.
const maxUsers = 5

func checkNotConfigured(p *analysis.Pass) {
	clusters := p.EKS.Clusters()
	if value.Any(clusters, func(c *model.Cluster) value.Truth { return c.Exists }) != value.Yes {
		return
	}
	for _, client := range p.EKS.Clients() {
		f, found := missingSettings(p, client)
		if !found || !client.InUse() || client.ConfiguredElsewhere() {
			continue
		}
		f.Address, f.At = client.Address(), client.Users[0].Declared().Args
		if client.Config != nil {
			f.At = client.Config.Args
		}
		for _, user := range client.Users[:min(maxUsers, len(client.Users))] {
			f.Related = append(f.Related, analysis.Note{At: user.Declared().Args, Text: "this uses the provider"})
		}
		if len(clusters) == 1 {
			f.Fix = analysis.Unsafe("Connect the provider to the cluster", "Terraform then needs the AWS CLI wherever it runs", client.Connect(clusters[0]))
		}
		p.Report(f)
	}
}

func missingSettings(p *analysis.Pass, client *model.Client) (analysis.Finding, bool) {
	switch located := client.Located(); {
	case located == value.No:
		return analysis.Finding{
			Cause: "no-host",
			Message: fmt.Sprintf("provider %q is not told where the cluster is, and neither reads the kubeconfig nor borrows another provider's settings, "+
				"so the plan will pass and the apply will call localhost; give it the cluster's host, certificate and a token command", client.Name),
			Symptom: unreachable[client.Type],
		}, true
	case client.LeftOnKubeconfig() && p.IsNew(client.Cluster):
		return analysis.Finding{
			Cause: "kubeconfig", IfNew: true,
			Message: fmt.Sprintf("provider %q has no block, so it uses the current context of the kubeconfig, which cannot be the new cluster %q; give it the cluster's host, certificate and a token command", client.Name, client.Cluster.Name),
			Symptom: unreachable["kubernetes"],
		}, true
	case located == value.Yes && client.Cluster != nil && client.Authenticated() == value.No:
		return analysis.Finding{
			Cause:   "no-credentials",
			Message: fmt.Sprintf("provider %q has the host of cluster %q but no credentials, so the apply will be refused as anonymous; add a command that fetches a token", client.Name, client.Cluster.Name),
			Symptom: `User "system:anonymous" cannot`,
		}, true
	}
	return analysis.Finding{}, false
}
