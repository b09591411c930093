package access

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/model/awsauth"
	"github.com/ekscheck/ekscheck/internal/value"
)

var awsAuthNodeRole = &analysis.Rule{ID: "aws-auth-node-role", Severity: analysis.Error, Run: checkAWSAuthNodeRole}

const admitsNodes = "instances with the role can join the cluster"

func checkAWSAuthNodeRole(p *analysis.Pass) {
	for _, auth := range p.EKS.AWSAuths() {
		if auth.Cluster.ModeIs(model.APIOnly) == value.Yes || len(auth.Roles.Flaws()) > 0 {
			continue
		}
		for _, mapping := range auth.Roles.Mappings() {
			checkNodeMapping(p, auth, mapping)
		}
		for _, group := range leftOut(p.EKS, auth) {
			role := p.EKS.PrincipalOf(group.RoleARN)
			p.Report(analysis.Finding{
				Subject: auth, Cause: "left-out:" + role.Written(), At: auth.Roles.Text.Or(auth.Roles.Items), Severity: analysis.Warning,
				Message: fmt.Sprintf("mapRoles of aws-auth leaves out %q, the role of %s; writing it removes the mapping that EKS made, so those nodes will turn NotReady; map the role too", role, group),
				Symptom: "AccessDenied: Your worker nodes do not have access to the cluster",
				Related: []analysis.Note{{At: group.RoleARN, Text: "the nodes get their role here"}},
				Fix:     analysis.Unsafe("Map the nodes' role", admitsNodes, p.EKS.MapNodes(auth, group)),
			})
		}
	}
}

func checkNodeMapping(p *analysis.Pass, auth *model.AWSAuth, mapping awsauth.Mapping) {
	lacksGroup := mapping.Groups.Has("system:nodes") == value.No
	wrongName := mapping.Username.HasPrefix("system:node:{{").And(mapping.Username.Contains("}}")) == value.No
	if !lacksGroup && !wrongName {
		return
	}
	role := p.EKS.PrincipalOf(mapping.ARN)
	kind, forNodes := nodeKind(p.EKS, auth, mapping, role)
	if !forNodes || p.EKS.LikelyHasEntry(auth.Target, role) {
		return
	}
	var faults []string
	var changes []edit.Change
	at := mapping.Groups
	if wrongName {
		at, faults, changes = mapping.Username, append(faults, fmt.Sprintf("the username %q", kind.Username)), append(changes, mapping.SetUsername(kind.Username))
	}
	if lacksGroup {
		missing := slices.DeleteFunc(slices.Clone(kind.Groups), func(group string) bool { return mapping.Groups.Has(group) != value.No })
		faults, changes = append(faults, `the group "system:nodes"`), append(changes, mapping.AddGroups(missing...))
	}
	p.Report(analysis.Finding{
		Subject: auth, Cause: "incomplete:" + role.Written(), At: at,
		Message: fmt.Sprintf("aws-auth maps the node role %q without %s, so the cluster does not accept its kubelets as nodes; complete the mapping", role, strings.Join(faults, " or ")),
		Symptom: "with API server: nodes is forbidden",
		Fix:     analysis.Unsafe("Complete the node mapping", admitsNodes, changes...),
	})
}

// nodeKind returns the kind of node that a mapping is for, if it is for nodes.
func nodeKind(m *model.Model, auth *model.AWSAuth, mapping awsauth.Mapping, role model.Principal) (model.NodeMapping, bool) {
	groups := m.ComputeWithRole(auth.Target, role)
	if i := slices.IndexFunc(groups, (*model.Compute).AdmittedByEKS); i >= 0 {
		return groups[i].NodeMapping(), true
	}
	if mapping.Groups.Has("system:masters") != value.No {
		return model.NodeMapping{}, false // Administrators are often given the nodes' groups as well.
	}
	marked := mapping.Username.HasPrefix("system:node:").Or(value.Any(model.LinuxNodes.Groups, mapping.Groups.Has))
	return m.KindOfNodes(auth.Target, role, mapping.Username, mapping.Groups), marked == value.Yes
}

// leftOut returns one group or profile for each role that EKS maps and that the block's mapRoles then removes.
func leftOut(m *model.Model, auth *model.AWSAuth) []*model.Compute {
	if auth.Cluster.ModeIs(model.ConfigMapOnly) != value.Yes || !auth.ReplacesRoles() {
		return nil
	}
	var groups []*model.Compute
	seen := map[value.Identity]bool{}
	for _, group := range m.ComputeOf(auth.Target) {
		if group.Target != auth.Target || group.Exists != value.Yes || !group.AdmittedByEKS() || seen[group.RoleARN.Identity()] {
			continue
		}
		seen[group.RoleARN.Identity()] = true
		if role := m.PrincipalOf(group.RoleARN); role.Identified() && m.Maps(auth.Target, role) == value.No && !m.LikelyHasEntry(auth.Target, role) {
			groups = append(groups, group)
		}
	}
	return groups
}
