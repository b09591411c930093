package access

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/model/awsauth"
	"github.com/ekscheck/ekscheck/internal/value"
)

var authMode = &analysis.Rule{ID: "access-auth-mode", Severity: analysis.Error, Run: checkAuthMode, Masks: []string{"access-*"}}

func checkAuthMode(p *analysis.Pass) {
	for _, cluster := range p.EKS.Clusters() {
		if cluster.ModeIs(model.ConfigMapOnly) == value.Yes {
			checkNeedsAPI(p, cluster)
		}
	}
	for _, auth := range p.EKS.AWSAuths() {
		if auth.Cluster.ModeIs(model.APIOnly) == value.Yes && p.EKS.PointsAt(auth.Provider, auth.Cluster) {
			for _, mapping := range slices.Concat(auth.Roles.Mappings(), auth.Users.Mappings()) {
				checkUnread(p, auth, mapping)
			}
		}
	}
}

func checkNeedsAPI(p *analysis.Pass, cluster *model.Cluster) {
	f := analysis.Finding{
		Subject: cluster, At: cluster.AuthMode,
		Fix: analysis.Unsafe("Use API_AND_CONFIG_MAP", "the cluster can never go back to CONFIG_MAP", cluster.AllowEntries()),
	}
	switch users := usersOfAPI(p.EKS, cluster); {
	case len(users) > 0 && !leftConfigMapMode(p, cluster, users):
		f.Cause = "entries"
		f.Message = fmt.Sprintf("%s is in CONFIG_MAP mode, which allows no access entries, so creating them will fail; set authentication_mode to API_AND_CONFIG_MAP", cluster)
		f.Symptom = "The cluster's authentication mode must be set to one of [API, API_AND_CONFIG_MAP] to perform this operation"
		for _, user := range users {
			f.Related = append(f.Related, analysis.Note{At: user.Declared().Args, Text: "this needs the API mode"})
		}
		f.IfNew = !cluster.SendsMode() && p.IsNew(cluster)
		if !cluster.SendsMode() && !f.IfNew {
			f.Severity = analysis.Warning // It may have been changed in the console.
		}
	case cluster.BootstrapsAdmin() == value.No && p.IsNew(cluster):
		f.Cause, f.IfNew = "bootstrap", true
		f.Message = fmt.Sprintf("%s is to be created in CONFIG_MAP mode without making its creator an administrator, which EKS refuses; set authentication_mode to API_AND_CONFIG_MAP", cluster)
		f.Symptom = "bootstrapClusterCreatorAdminPermissions must be true if cluster authentication mode is set to CONFIG_MAP"
	default:
		return
	}
	p.Report(f)
}

// usersOfAPI returns the cluster's entries, or else its associations.
func usersOfAPI(m *model.Model, cluster *model.Cluster) []model.Subject {
	var users []model.Subject
	for _, entry := range m.AccessEntries() {
		if entry.Cluster == cluster && entry.Exists == value.Yes {
			users = append(users, entry)
		}
	}
	if len(users) > 0 {
		return users
	}
	for _, policy := range m.AccessPolicies() {
		if policy.Cluster == cluster && policy.Exists == value.Yes {
			users = append(users, policy)
		}
	}
	return users
}

// leftConfigMapMode reports whether there is a sign that the real cluster is, or will be, in a later mode.
func leftConfigMapMode(p *analysis.Pass, cluster *model.Cluster, users []model.Subject) bool {
	if before, ok := earlier(p, cluster); ok && before.ModeIs(model.ConfigMapOnly) != value.Yes {
		return true // A step back is for change-auth-mode.
	}
	if cluster.SendsMode() {
		return false
	}
	return slices.ContainsFunc(users, func(user model.Subject) bool { return !p.IsNew(user) }) || p.EKS.ScriptMayChangeMode(users[0])
}

func checkUnread(p *analysis.Pass, auth *model.AWSAuth, mapping awsauth.Mapping) {
	principal := p.EKS.PrincipalOf(mapping.ARN)
	if mapping.ARN.Unset() || !principal.Identified() || p.EKS.HasEntry(auth.Target, principal) != value.No {
		return
	}
	p.Report(analysis.Finding{
		Subject: auth, Cause: "unread:" + principal.Written(), At: mapping.ARN, Severity: analysis.Warning,
		Message: fmt.Sprintf("aws-auth maps %q, but %s is in API mode and does not read it, so that principal is refused; give it an access entry %s", principal, auth.Cluster, equivalentEntry(mapping)),
		Symptom: unauthorized,
		Related: []analysis.Note{{At: auth.Cluster.AuthMode, Text: "the mode is set here"}},
	})
}

func equivalentEntry(mapping awsauth.Mapping) string {
	switch {
	case mapping.Groups.Has("system:masters") == value.Yes:
		return "with AmazonEKSClusterAdminPolicy at cluster scope"
	case mapping.Groups.Has("system:nodes") == value.Yes:
		return "of a node type, such as EC2_LINUX"
	case mapping.Groups.IsEmpty() == value.Yes:
		return "instead"
	}
	return fmt.Sprintf("with the Kubernetes groups %s", mapping.Groups)
}
