package identity

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var tokenNotMounted = &analysis.Rule{ID: "irsa-token-not-mounted", Severity: analysis.Warning, Run: checkTokenNotMounted}

const (
	noToken   = "open /var/run/secrets/kubernetes.io/serviceaccount/token: no such file or directory"
	lostToken = "get no Kubernetes API token (the AWS token is injected regardless)"
)

func checkTokenNotMounted(p *analysis.Pass) {
	for _, account := range p.EKS.KubeObjects("ServiceAccount") {
		role := account.Annotations.Get(model.RoleAnnotation)
		if account.Patch || !role.Written() || role.IsEmpty() == value.Yes || account.Annotations.Opaque() {
			continue
		}
		pods := p.EKS.RunningAs(account.Target, account.Account())
		checkOldProvider(p, account, pods)
		for _, pod := range pods {
			checkSwitchedOff(p, account, pod)
		}
	}
}

// checkOldProvider reports where provider 1.x, which sends false for what is left out, is or may be in use.
func checkOldProvider(p *analysis.Pass, account *model.KubeObject, pods []model.Workload) {
	provider := p.EKS.ProviderVersion("kubernetes")
	severity, cause, advice := analysis.Warning, "Kubernetes provider 1.x sends false when automount_service_account_token is left out, so", "set it to true, or move to provider 2.0 or later"
	switch {
	case provider.Versions().Below("2"):
	case provider.Lock == nil && len(provider.Demands) == 0 && account.Unsuffixed() && p.IsNew(account):
		severity, cause, advice = analysis.Notice, "nothing pins the Kubernetes provider: a fresh init is fine, but in a working copy that still holds 1.x", "require 2.0 or later"
	default:
		return
	}
	for _, left := range p.EKS.AutomountsLeftOut(account, pods) {
		f := analysis.Finding{
			Subject: left.KubeObject, Cause: "left-out", Severity: severity, Symptom: noToken,
			Message: fmt.Sprintf("%s the pods of %s %q %s; %s", cause, left.Kind, left.Name, lostToken, advice),
		}
		if left.Settable {
			f.Fix = mountToken(edit.Set(left.Setting, "true"))
		}
		p.Report(f)
	}
}

// checkSwitchedOff reports an explicit false only where RBAC shows that the pods need the API. Otherwise it is hardening.
func checkSwitchedOff(p *analysis.Pass, account *model.KubeObject, pod model.Workload) {
	automount := pod.AutomountWith(account)
	if automount.Is("false").And(pod.Account().Is(account.Account())) != value.Yes || pod.MountsOwnToken() != value.No {
		return
	}
	if binding := p.EKS.BoundInRBAC(account.Target, account.Account()); binding != nil {
		p.Report(analysis.Finding{
			Subject: pod, Cause: "switched-off", At: automount, Symptom: noToken, Fix: mountToken(p.EKS.MountToken(pod, account)),
			Message: fmt.Sprintf("the pods of %s %q %s, though %s %q grants their account access to that API; mount the token", pod.Kind, pod.Name, lostToken, binding.Kind, binding.Name),
			Related: []analysis.Note{{At: binding.Args, Text: "the account is granted access here"}},
		})
	}
}

func mountToken(change edit.Change) *analysis.Fix {
	return analysis.Unsafe("Mount the API token", "the pods get a token for the Kubernetes API", change)
}
