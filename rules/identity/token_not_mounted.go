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
		provider := p.EKS.ProviderVersion("kubernetes")
		switch {
		case provider.Versions().Below("2"):
			reportLeftOut(p, account, pods, analysis.Finding{Message: "Kubernetes provider 1.x sends false when automount_service_account_token is left out, so the pods of %s " + lostToken + "; set it to true, or move to provider 2.0 or later"})
		case provider.Lock == nil && len(provider.Demands) == 0 && account.Unsuffixed() && p.IsNew(account):
			reportLeftOut(p, account, pods, analysis.Finding{Severity: analysis.Notice, Message: "nothing pins the Kubernetes provider: a fresh init is fine, but in a working copy that still holds 1.x the pods of %s " + lostToken + "; require 2.0 or later"})
		}
		for _, pod := range pods {
			checkSwitchedOff(p, account, pod)
		}
	}
}

// reportLeftOut reports where an old provider would send false: on each pod spec, whose value wins, or else on the
// account. The template's message has a verb for the owner of the pods.
func reportLeftOut(p *analysis.Pass, account *model.KubeObject, pods []model.Workload, template analysis.Finding) {
	report := func(subject *model.KubeObject, automount value.Value, settable bool) {
		f := template
		f.Subject, f.Cause, f.Symptom = subject, "left-out", noToken
		f.Message = fmt.Sprintf(template.Message, fmt.Sprintf("%s %q", subject.Kind, subject.Name))
		if settable {
			f.Fix = mountToken(automount)
		}
		p.Report(f)
	}
	accountDecides := len(pods) == 0
	for _, pod := range pods {
		if !pod.Automount().Unset() || pod.MountsOwnToken() != value.No || pod.Account().Is(account.Account()) != value.Yes {
			continue
		}
		if accountDecides = accountDecides || !pod.Typed; pod.Typed {
			// The pod spec has had the argument since 1.8.
			report(pod.KubeObject, pod.Automount(), !p.EKS.ProviderVersion("kubernetes").Versions().Below("1.8"))
		}
	}
	if accountDecides && account.Typed && account.Automount().Unset() {
		report(account, account.Automount(), true)
	}
}

// checkSwitchedOff reports an explicit false only where RBAC shows that the pods need the API. Otherwise it is hardening.
func checkSwitchedOff(p *analysis.Pass, account *model.KubeObject, pod model.Workload) {
	automount := pod.Automount()
	if !pod.Typed {
		automount = automount.Or(account.Automount()) // The provider always fills in a typed pod's own.
	}
	if automount.Is("false").And(pod.Account().Is(account.Account())) != value.Yes || pod.MountsOwnToken() != value.No {
		return
	}
	if binding := p.EKS.BoundInRBAC(account.Target, account.Account()); binding != nil {
		p.Report(analysis.Finding{
			Subject: pod, Cause: "switched-off", At: automount, Symptom: noToken, Fix: mountToken(automount),
			Message: fmt.Sprintf("the pods of %s %q %s, though %s %q grants their account access to that API; mount the token", pod.Kind, pod.Name, lostToken, binding.Kind, binding.Name),
			Related: []analysis.Note{{At: binding.Args, Text: "the account is granted access here"}},
		})
	}
}

func mountToken(automount value.Value) *analysis.Fix {
	return analysis.Unsafe("Mount the API token", "the pods get a token for the Kubernetes API", edit.First(edit.Set(automount, "true"), edit.SetBool(automount, true)))
}
