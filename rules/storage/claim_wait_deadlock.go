package storage

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var claimWaitDeadlock = &analysis.Rule{ID: "storage-claim-wait-deadlock", Severity: analysis.Error, Run: checkClaimWaitDeadlock}

func checkClaimWaitDeadlock(p *analysis.Pass) {
	for _, claim := range p.EKS.Claims() {
		if claim.WaitUntilBound.Truth() != value.Yes || p.EKS.MayBeReserved(claim) || p.EKS.Config.Incomplete() {
			continue
		}
		class := p.EKS.ClassOf(claim)
		if class == nil || !class.WaitsForConsumer() {
			continue
		}
		users := p.EKS.ClaimUsers(claim)
		if !slices.ContainsFunc(users, func(user model.User) bool { return !p.EKS.WaitsFor(user, claim) }) && p.IsNew(claim) {
			reportDeadlock(p, claim, class, users)
		}
	}
}

func reportDeadlock(p *analysis.Pass, claim *model.Claim, class *model.StorageClass, users []model.User) {
	f := analysis.Finding{
		Subject: claim, At: claim.WaitUntilBound, Severity: analysis.Warning, IfNew: true,
		Symptom: "context deadline exceeded: waiting for first consumer to be created before binding",
		Fix:     analysis.Safe("Do not wait for the claim to be bound", edit.Set(claim.WaitUntilBound, "false")),
	}
	pods := "no pod in this code does"
	if i := slices.IndexFunc(users, func(user model.User) bool { return user.Certain }); i >= 0 {
		f.Severity, pods = analysis.Error, "the pods that do are created after the claim"
		f.Related = []analysis.Note{{At: users[i].Declared().Args, Text: "this uses the claim and waits for it"}}
	}
	f.Message = fmt.Sprintf("Terraform waits for claim %q to be bound, but storage class %q binds it only once a pod uses it and %s, so the apply will time out; set wait_until_bound = false", claim.Name, class.Name, pods)
	p.Report(f)
}
