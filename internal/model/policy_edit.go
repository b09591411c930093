package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
)

// AttachPolicy gives a role what an add-on needs: by its module's flag, in its own list, or by a new attachment.
// It never widens the role of nodes, which every pod on them can use.
func (m *Model) AttachPolicy(role *Role, needs facts.AddonIdentity) edit.Change {
	o := role.Object
	if role.forNodes() {
		return edit.Change{}
	}
	flags := facts.Permissions().Flags
	for _, flag := range slices.Sorted(maps.Keys(flags)) {
		if input := "attach_" + flag + "_policy"; m.takesFlag(role, input) && slices.Contains(flags[flag], needs.Action) {
			return edit.Set(o.Args.Get(input), "true")
		}
	}
	return m.attachManaged(role, needs.Policy, o.Label())
}

// takesFlag reports whether the role's module has an input, which would be set for this role alone.
func (m *Model) takesFlag(role *Role, input string) bool {
	return role.Call != nil && role.Call.Takes(input) && !role.Object.Repeated() && !m.inCommonModule(role)
}

// AttachNodePolicy gives the role of nodes a managed policy. A new attachment has purpose in its label.
func (m *Model) AttachNodePolicy(role *Role, policy, purpose string) edit.Change {
	return m.attachManaged(role, policy, role.Object.Label()+"_"+purpose)
}

func (m *Model) attachManaged(role *Role, policy, label string) edit.Change {
	o := role.Object
	// An attachment beside one of these lists would be removed again by the next apply.
	if list := o.Args.Get("managed_policy_arns"); !list.Unset() {
		if m.widensOthers(role, func(other *Role) bool { return sameCode(other.Args.Get("managed_policy_arns"), list) }) {
			return edit.Change{}
		}
		return edit.Append(list, m.managedPolicyCode(o, policy)).In(o.Module)
	}
	for _, exclusive := range m.Config.Objects("aws_iam_role_policy_attachments_exclusive") {
		if m.RoleOf(exclusive.Args.Get("role_name")) == role {
			return edit.Append(exclusive.Args.Get("policy_arns"), m.managedPolicyCode(exclusive, policy)).In(exclusive.Module)
		}
	}
	name, reachable := edit.CodeOf(role.NameAttr.At(nil), o.Module)
	if !reachable || m.inCommonModule(role) {
		return edit.Change{}
	}
	count := ""
	// A role with a count does not exist for every input, so the attachment has to follow it.
	if role.Call == nil && o.Block.Body.Attributes["count"] != nil && strings.HasSuffix(o.LocalAddress(), "[0]") {
		count = "count = min(1, length(" + o.Name() + "))\n\n"
	}
	return edit.AddAfter(o.Args, m.attachmentCode(o, label, count, name, policy))
}

// attachmentCode returns a resource, to stand beside a block, that attaches a managed policy to a role. The count is
// its whole line, or empty.
func (m *Model) attachmentCode(beside *eval.Object, label, count, roleName, policy string) string {
	const resource = "aws_iam_role_policy_attachment"
	return fmt.Sprintf("resource %q %q {\n%s  role       = %s\n  policy_arn = %s\n}",
		resource, edit.FreeName(beside.Module, resource, label), count+providerLine(beside, "aws"), roleName, m.managedPolicyCode(beside, policy))
}

// managedPolicyCode returns the ARN of a managed policy in the partition of a block.
func (m *Model) managedPolicyCode(beside *eval.Object, name string) string {
	return fmt.Sprintf(`"arn:%s:iam::aws:policy/%s%s"`, m.partitionCode(beside), facts.Permissions().Managed[name].Path, name)
}
