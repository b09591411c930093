package access

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var entryInvalid = &analysis.Rule{ID: "access-entry-invalid", Severity: analysis.Error, Run: checkEntryInvalid}

var reservedUserPrefixes = []string{"system:", "eks:", "aws:", "amazon:", "iam:"}

// refusedPrincipals says what to name in place of each form that EKS refuses.
var refusedPrincipals = map[model.ARNForm]string{
	model.Session:           "name the IAM role behind the session",
	model.ProfileARN:        "name the profile's role",
	model.IAMGroup:          "name each user, or a role that they assume",
	model.ServiceLinkedRole: "name a role of your own",
	model.SSOWithoutPath:    "write the whole ARN, with /aws-reserved/sso.amazonaws.com/",
}

func checkEntryInvalid(p *analysis.Pass) {
	for _, entry := range p.EKS.AccessEntries() {
		if entry.ForCreator {
			continue
		}
		checkPrincipal(p, entry)
		checkDroppedPolicies(p, entry)
		if f := misdescribedNodes(p.EKS, entry); f != nil {
			f.Subject = entry
			f.Fix = analysis.Unsafe("Make it a plain node entry", admitsNodes, p.EKS.MakeNodeEntry(entry))
			p.Report(*f)
		} else {
			checkReservedNames(p, entry)
		}
	}
}

func checkPrincipal(p *analysis.Pass, entry *model.AccessEntry) {
	form := entry.Principal.Form()
	if entry.NamesSession() {
		form = model.Session
	}
	if advice, refused := refusedPrincipals[form]; refused {
		p.Report(analysis.Finding{
			Subject: entry, Cause: "principal", At: entry.Principal.ARN,
			Message: fmt.Sprintf("the access entry for %q names %s, which EKS refuses as a principal, so the apply will fail; %s", entry.Principal.Written(), form, advice),
			Symptom: "The specified principalArn is invalid: invalid principal",
		})
	}
}

func checkDroppedPolicies(p *analysis.Pass, entry *model.AccessEntry) {
	key, policies, rename := p.EKS.DroppedPolicies(entry)
	if key == "" {
		return
	}
	p.Report(analysis.Finding{
		Subject: entry, Cause: "key:" + key, At: policies, Severity: analysis.Warning,
		Message: fmt.Sprintf(`the access entry for %q has its policies under %q, which the module drops without a word, so the principal gets none of them; the key is "policy_associations"`, entry.Principal, key),
		Symptom: "Error from server (Forbidden)",
		Fix:     analysis.Unsafe(`Rename the key to "policy_associations"`, "the policies start to grant access", rename),
	})
}

// misdescribedNodes finds an entry for nodes that is written like an aws-auth mapping, or like an entry for people.
func misdescribedNodes(m *model.Model, entry *model.AccessEntry) *analysis.Finding {
	switch {
	case entry.ForNodes() == value.Yes && entry.Groups.IsEmpty() == value.No:
		return &analysis.Finding{
			Cause: "node-groups", At: entry.Groups,
			Message: fmt.Sprintf("the access entry for %q has Kubernetes groups, but EKS chooses those for the type %q, so the apply will fail; leave them out", entry.Principal, entry.Type),
			Symptom: "InvalidParameterException",
		}
	case entry.Standard() != value.Yes:
		return nil
	case value.Any(model.LinuxNodes.Groups, entry.Groups.Has) == value.Yes && entry.Groups.Has("system:masters") == value.No:
		return &analysis.Finding{
			Cause: "node-groups", At: entry.Groups,
			Message: fmt.Sprintf(`the access entry for %q has the nodes' groups, but EKS refuses any that start with "system:", so the apply will fail; use the type %q, which brings them`, entry.Principal, m.NodeTypeFor(entry)),
			Symptom: "The kubernetes group name system:nodes is invalid, it cannot start with system:",
		}
	case isNodeRole(m, entry) && m.Original(entry) == entry && entry.Groups.Has("system:masters") == value.No:
		return &analysis.Finding{
			Cause: "node-type", At: entry.Type, Severity: analysis.Warning,
			Message: fmt.Sprintf(`%q is a node role, but its access entry has the type "STANDARD", so its kubelets are not allowed to register their nodes; use %q`, entry.Principal, m.NodeTypeFor(entry)),
			Symptom: "Node not registered with cluster",
		}
	}
	return nil
}

func isNodeRole(m *model.Model, entry *model.AccessEntry) bool {
	selfManaged := slices.ContainsFunc(m.ComputeWithRole(entry.Target, entry.Principal), func(group *model.Compute) bool { return !group.AdmittedByEKS() })
	return selfManaged || m.IsKarpenterRole(entry.Target, entry.Principal)
}

func checkReservedNames(p *analysis.Pass, entry *model.AccessEntry) {
	for _, group := range entry.Groups.Elements() {
		if group.HasPrefix("system:") != value.Yes {
			continue
		}
		f := analysis.Finding{Subject: entry, Cause: "group:" + group.String(), At: group}
		advice := "bind a group of your own, or associate an access policy"
		if group.Is("system:masters") == value.Yes {
			advice = "associate AmazonEKSClusterAdminPolicy instead"
			f.Fix = analysis.Unsafe("Use AmazonEKSClusterAdminPolicy", "the principal gets full access to the cluster", p.EKS.MakeClusterAdmin(entry, group))
		}
		f.Message = fmt.Sprintf(`the access entry for %q has the group %q, but EKS refuses any that start with "system:", so the apply will fail; %s`, entry.Principal, group, advice)
		f.Symptom = fmt.Sprintf("The kubernetes group name %s is invalid, it cannot start with system:", group)
		p.Report(f)
	}
	if i := slices.IndexFunc(reservedUserPrefixes, func(prefix string) bool { return entry.UserName.HasPrefix(prefix) == value.Yes }); i >= 0 {
		p.Report(analysis.Finding{
			Subject: entry, Cause: "user-name", At: entry.UserName,
			Message: fmt.Sprintf("the access entry for %q has the user name %q, but EKS reserves the prefix %q, so the apply will fail; choose another name, or leave it to EKS", entry.Principal, entry.UserName, reservedUserPrefixes[i]),
			Symptom: "InvalidParameterException",
		})
	}
}
