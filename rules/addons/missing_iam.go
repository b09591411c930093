package addons

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var missingIAM = &analysis.Rule{ID: "addon-missing-iam", Severity: analysis.Warning, Run: checkMissingIAM}

func checkMissingIAM(p *analysis.Pass) {
	for _, addon := range p.EKS.Addons() {
		needs, judged := addon.Needs()
		if !judged || addon.Name.Is(model.EFSDriver) == value.Yes && !p.EKS.ProvisionsEFS(addon.Target) || p.EKS.MayHaveKeys(addon) {
			continue
		}
		if needs.HostNetwork && p.EKS.OnlyFargate(addon.Target) {
			continue // Its agent has no host to run on, and a role would change nothing.
		}
		bindings := p.EKS.BindingsOf(addon)
		mayAllow := func(b model.Binding) bool { return p.EKS.RoleAllows(b.RoleARN, needs.Action) != value.No }
		if slices.ContainsFunc(bindings, mayAllow) || p.EKS.Opaque(addon.Target) {
			continue
		}
		account, _ := addon.Account()
		// A role of its own hides the node role from the pods.
		if i := slices.IndexFunc(bindings, func(b model.Binding) bool { return b.For(addon.Target, account) == value.Yes }); i >= 0 {
			reportWeakRole(p, addon, needs, bindings[i].RoleARN)
		} else {
			checkNodeRoles(p, addon, needs)
		}
	}
}

func reportWeakRole(p *analysis.Pass, addon *model.Addon, needs facts.AddonIdentity, arn value.Value) {
	role := p.EKS.RoleOf(arn)
	p.Report(analysis.Finding{
		Subject: addon, Cause: "role-lacks-policy", At: addon.Name,
		Message: fmt.Sprintf("add-on %q runs as role %q, which does not allow %s, so %s; attach %s to that role", addon.Name, role, needs.Action, needs.Failure, needs.Policy),
		Symptom: needs.Symptom,
		Related: []analysis.Note{{At: role.Args, Text: "the role is declared here"}},
		Fix:     analysis.Unsafe("Attach "+needs.Policy+" to the role", "whatever uses the role gains those permissions", p.EKS.AttachPolicy(role, needs)),
	})
}

func checkNodeRoles(p *analysis.Pass, addon *model.Addon, needs facts.AddonIdentity) {
	route := p.EKS.NodeRouteFor(addon.Target, needs.Action, !needs.HostNetwork)
	if route.MayWork || route.Uncertain || route.Unseen && (addon.Name.Is(model.EBSDriver) != value.Yes || !p.IsNew(addon)) {
		return
	}
	if account, _ := addon.Account(); p.EKS.AssociatedElsewhere(account) {
		return
	}
	f := analysis.Finding{Subject: addon, Cause: "no-role", At: addon.Name, Symptom: needs.Symptom, Fix: giveRole(p.EKS, addon, needs)}
	reason := fmt.Sprintf("no node role allows %s, so %s", needs.Action, needs.Failure)
	if route.Unseen {
		f.Severity, f.IfNew = analysis.Notice, true
		reason = "works only if the role of the nodes, which is not in this code, holds its policy"
	} else if route.CutOff != nil {
		f.Symptom = "no EC2 IMDS role found"
		reason = fmt.Sprintf("cannot borrow that of %s %q, where a metadata hop limit of 1 keeps it from pods, so %s", route.CutOff.Kind, route.CutOff.Name, needs.Failure)
	}
	f.Message = fmt.Sprintf("add-on %q has no IAM role and %s; give it a role with %s", addon.Name, reason, needs.Policy)
	if dropped := addon.DroppedPodIdentities(); !dropped.Unset() {
		f.Related = []analysis.Note{{At: dropped, Text: "this module does not pass an association on to EKS"}}
	}
	p.Report(f)
}

func giveRole(m *model.Model, addon *model.Addon, needs facts.AddonIdentity) *analysis.Fix {
	effect := "the add-on's pods gain the permissions of " + needs.Policy
	if role, change := m.PassIdleRole(addon); role != nil {
		return analysis.Unsafe(fmt.Sprintf("Give the add-on the role %q", role), effect, change)
	}
	return analysis.Unsafe("Add an IAM role for the add-on", effect, m.AddRole(addon))
}
