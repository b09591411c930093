package identity

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var podIdentityTrust = &analysis.Rule{ID: "pod-identity-trust-policy", Severity: analysis.Error, Run: checkPodIdentityTrust}

func checkPodIdentityTrust(p *analysis.Pass) {
	for _, a := range p.EKS.Associations() {
		role := p.EKS.RoleOf(a.RoleARN)
		if role == nil || a.Exists != value.Yes {
			continue
		}
		missing := slices.DeleteFunc(slices.Clone(model.PodIdentityActions), func(action string) bool {
			return role.Trust().Trusts(model.PodIdentityService, action) != value.No
		})
		onlyTags := slices.Equal(missing, []string{"sts:TagSession"})
		if len(missing) == 0 || onlyTags && a.DisableSessionTags.Truth() != value.No {
			continue
		}
		p.Report(analysis.Finding{
			Subject: role, At: role.Trust().List,
			Message: fmt.Sprintf("role %q is associated with account %q but does not allow %s to %s, so Pod Identity cannot use it; %s",
				role, a.Account, strings.Join(missing, " or "), model.PodIdentityService, role.PodIdentityRemedy()),
			Symptom: "InvalidParameterException: Trust policy of the role provided is invalid",
			Related: []analysis.Note{{At: a.Args, Text: "the association is made here"}},
			Fix:     analysis.Unsafe("Trust Pod Identity", "the associated pods get the role's permissions", p.EKS.TrustPodIdentity(role)),
		})
	}
}
