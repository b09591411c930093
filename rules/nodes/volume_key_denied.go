package nodes

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var volumeKeyDenied = &analysis.Rule{ID: "node-volume-key-denied", Severity: analysis.Warning, Run: checkVolumeKeyDenied}

func checkVolumeKeyDenied(p *analysis.Pass) {
	if p.Side == analysis.Base {
		return // Its nodes run, so a grant was made elsewhere.
	}
	for _, g := range p.EKS.AllCompute() {
		for _, id := range templateOf(p, g).VolumeKeys() {
			key := p.EKS.KeyOf(id)
			if key == nil || p.EKS.AdmitsAutoScaling(key) != value.No || usedBefore(p, g, key) {
				continue
			}
			remedy := "add a statement to its policy that allows that role kms:Encrypt, kms:Decrypt, kms:ReEncrypt*, kms:GenerateDataKey*, kms:DescribeKey and kms:CreateGrant"
			if key.AutoScalingInput != "" {
				remedy = "list that role's ARN in " + key.AutoScalingInput
			}
			p.Report(analysis.Finding{
				Subject: g, Cause: "key:" + key.Address, At: id,
				Message: fmt.Sprintf("%s encrypts a volume with the key of %s, which does not admit the role AWSServiceRoleForAutoScaling, so every instance will be terminated as it starts; %s", g, key.Address, remedy),
				Symptom: "AsgInstanceLaunchFailures: Client.InvalidKMSKey.InvalidState",
				Related: []analysis.Note{{At: key.Args, Text: "the key"}},
			})
		}
	}
}

// usedBefore reports whether the base already gives the key to the group with no grant in sight, which shows that one
// exists elsewhere.
func usedBefore(p *analysis.Pass, g *model.Compute, key *model.Key) bool {
	old := g.Before(p.Base())
	return old != nil && slices.ContainsFunc(old.Template().VolumeKeys(), func(id value.Value) bool {
		before := p.Base().KeyOf(id)
		return before != nil && p.EKS.Config.Moved(before.Address) == key.Address && p.Base().AdmitsAutoScaling(before) != value.Yes
	})
}
