package identity

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/nearest"
	"github.com/ekscheck/ekscheck/internal/value"
)

var annotationInvalid = &analysis.Rule{
	ID: "irsa-annotation-invalid", Severity: analysis.Warning, Run: checkAnnotations,
	Masks: []string{"irsa-*", "controller-*", "addon-missing-iam"},
}

const runsWithoutRole = "the pod runs as the node's role, or finds no credentials"

func checkAnnotations(p *analysis.Pass) {
	for _, account := range p.EKS.AccountAnnotations() {
		if role := account.Annotations.Get(model.RoleAnnotation); !role.Unset() {
			checkRoleValue(p, account, role)
			continue
		}
		for _, entry := range account.Annotations.Entries() {
			if !resemblesRoleAnnotation(entry.Key) || entry.Value.IsEmpty() == value.Yes {
				continue
			}
			p.Report(analysis.Finding{
				Subject: account.By, Cause: "key", At: entry.Key, Symptom: runsWithoutRole,
				Message: fmt.Sprintf("%s has the annotation %q, which EKS does not read, so its pods get no role; write %q", account.Owner, entry.Key, model.RoleAnnotation),
				Fix:     analysis.Unsafe("Correct the annotation's key", "the pods change identity", model.RenameAnnotation(account, entry, model.RoleAnnotation)),
			})
		}
	}
	for _, workload := range p.EKS.Workloads() {
		checkPodAnnotation(p, workload)
	}
}

func resemblesRoleAnnotation(key value.Value) bool {
	const maxEdits = 3
	text, _ := key.Text()
	text = strings.ReplaceAll(strings.ToLower(text), "_", "-")
	return strings.HasPrefix(text, "eks") && (text == "eks.amazonaws.com/role" || nearest.Within(maxEdits, text, model.RoleAnnotation))
}

func checkRoleValue(p *analysis.Pass, account model.AccountAnnotations, role value.Value) {
	kind := p.EKS.ClassifyRoleARN(role)
	if kind == model.RoleARNOrUnknown {
		return
	}
	severity, what, change := analysis.Error, "not the ARN of a role", edit.Change{}
	if kind == model.RoleName {
		// The webhook can be set to expand a bare name, and whether EKS does so is not documented.
		severity, what, change = analysis.Warning, "a name and not an ARN", p.EKS.UseRoleARN(role)
	}
	p.Report(analysis.Finding{
		Subject: account.By, Cause: "value", At: role, Severity: severity, Symptom: "ValidationError: Request ARN is invalid",
		Message: fmt.Sprintf("%s is given the role %q, which is %s, so its pods cannot assume it; give the role's ARN", account.Owner, role, what),
		Fix:     analysis.Unsafe("Use the role's ARN", "the pods change identity", change),
	})
}

func checkPodAnnotation(p *analysis.Pass, workload model.Workload) {
	role := workload.Template.In("metadata").Field("annotations").Get(model.RoleAnnotation)
	// Under unknown annotations the role is unknown too, but has no key of its own.
	if !role.Written() || role.Site().Key == nil || role.IsEmpty() == value.Yes {
		return
	}
	accounts := p.EKS.KubeObjects("ServiceAccount")
	i := slices.IndexFunc(accounts, func(a *model.KubeObject) bool {
		return !a.Patch && a.Target == workload.Target && a.Account().Is(workload.Account()).And(a.Exists) == value.Yes
	})
	if i < 0 || p.EKS.Annotated(workload.Target, workload.Account()).Or(p.EKS.Associated(workload.Target, workload.Account())) != value.No {
		return
	}
	p.Report(analysis.Finding{
		Subject: workload, Cause: "on-pod", At: role, Symptom: runsWithoutRole,
		Message: fmt.Sprintf("%s %q has the role annotation on its pods, where EKS does not read it, so they get no role; put it on service account %q", workload.Kind, workload.Name, workload.Account()),
		Related: []analysis.Note{{At: accounts[i].Args, Text: "the service account is declared here"}},
	})
}
