package cluster

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

var roleTrust = &analysis.Rule{ID: "cluster-role-trust", Severity: analysis.Error, Masks: []string{"cluster-auto-mode-incomplete", "node-role-missing-policy"}, Run: checkRoleTrust}

const assumeRole, tagSession = "sts:AssumeRole", "sts:TagSession"

func checkRoleTrust(p *analysis.Pass) {
	for _, use := range p.EKS.ServiceRoles() {
		trust := use.Trust()
		if len(trust.Statements) == 0 || trust.Trusts(use.Service, assumeRole) != value.No || p.EKS.Emulated(use.User) {
			continue
		}
		finding := analysis.Finding{
			Subject: use.User, Cause: use.Service, At: use.ARN,
			Message: fmt.Sprintf("role %q does not let %s assume it, so EKS will reject it for %s; allow %s to that service in its trust policy", use.Role, use.Service, use.UserName, assumeRole),
			Symptom: fmt.Sprintf("Following required service principals [%s] were not found in the trust relationships", use.Service),
			Related: []analysis.Note{{At: use.TrustSetting(), Text: "the role gets its trust policy here"}},
		}
		if use.Service == model.ClusterService {
			finding.Symptom = "Role could not be assumed because the trusted entity is not correct"
		}
		if actions, ok := actionsOf(trust, use.Service); ok {
			finding.Fix = analysis.Unsafe("Allow "+assumeRole, "that service can assume the role", edit.Extend(actions, edit.Quote(assumeRole)))
		}
		if services, ok := trustedServices(trust); ok {
			finding.At, finding.Fix = services, trustService(p.EKS, use, services)
			finding.Related = append(finding.Related, analysis.Note{At: use.ARN, Text: "the role is used here"})
		}
		p.Report(finding)
	}
}

// actionsOf returns the actions of the first statement that lets the service tag its sessions.
func actionsOf(trust policy.Document, service string) (value.Value, bool) {
	for _, statement := range trust.Statements {
		if statement.Allows(tagSession).And(statement.Names(service)) == value.Yes {
			return statement.Actions, true
		}
	}
	return value.Value{}, false
}

// trustedServices returns the first list of services that may assume the role under no condition.
func trustedServices(trust policy.Document) (value.Value, bool) {
	for _, statement := range trust.Statements {
		for _, principal := range statement.Principals {
			if principal.Type.Is("Service").And(statement.Allows(assumeRole)) == value.Yes && len(statement.Conditions) == 0 {
				return principal.IDs, true
			}
		}
	}
	return value.Value{}, false
}

func trustService(eks *model.Model, use model.ServiceRole, services value.Value) *analysis.Fix {
	if eks.SharesTrustCode(use.Role, services) {
		return nil
	}
	change := edit.Extend(services, edit.Quote(use.Service))
	if only := services.Elements(); len(only) == 1 && eks.TrustsOnlyFor(use, only[0]) {
		replace := edit.SetString(only[0], use.Service)
		return analysis.Unsafe("Trust "+use.Service+" instead", "that service can assume the role", edit.First(replace, change))
	}
	return analysis.Unsafe("Trust "+use.Service+" too", "that service can assume every role with this trust policy", change)
}
