package model

import (
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// PolicyUse is the ARN of a policy that IAM is asked to attach or to look up.
type PolicyUse struct {
	By  Subject
	ARN value.Value
}

const policyLookupType = "data.aws_iam_policy"

var attachmentTypes = []string{
	"aws_iam_role_policy_attachment", "aws_iam_user_policy_attachment", "aws_iam_group_policy_attachment", "aws_iam_policy_attachment",
	"aws_iam_role_policy_attachments_exclusive", "aws_iam_user_policy_attachments_exclusive", "aws_iam_group_policy_attachments_exclusive",
}

// PolicyUses returns the ARNs that resources and known modules send to IAM. One that a lookup passes on is listed
// only at the lookup.
func (m *Model) PolicyUses() []PolicyUse {
	var uses []PolicyUse
	add := func(by Subject, arns ...value.Value) {
		for _, arn := range arns {
			if eval.ObjectOf(arn, policyLookupType) == nil {
				uses = append(uses, PolicyUse{by, arn})
			}
		}
	}
	for _, o := range m.Config.Objects(policyLookupType) {
		add(Block(o), o.Args.Get("arn"))
	}
	for _, o := range m.Config.Objects(attachmentTypes...) {
		add(Block(o), o.Args.Get("policy_arn").Or(o.Args.Get("policy_arns")).Elements()...)
	}
	for _, role := range m.Roles() {
		// The roles of one module share their defaults, so the call answers for them all.
		block := Block(role.Object)
		block.Exists = role.Exists
		add(block, role.own().PolicyARNs...)
	}
	for _, call := range m.allCalls() {
		block := Block(call.Object).onlyIf(call.Input("create", "create_eks", "enabled").Or(on))
		for _, arns := range otherPolicyInputs(call) {
			add(&block, arns.Elements()...)
		}
	}
	return uses
}

// otherPolicyInputs returns the policies that a module attaches to roles, users and groups that are no Role.
func otherPolicyInputs(call *Call) []value.Value {
	var lists []value.Value
	when := func(flag, list value.Value) {
		if flag.Truth() == value.Yes {
			lists = append(lists, list)
		}
	}
	switch source := call.Source; {
	case source.Package == facts.EKS && source.Subdir == "":
		autoMode := call.Input("compute_config", "cluster_compute_config").Get("enabled")
		when(call.Input("create_iam_role"), call.Input("iam_role_additional_policies"))
		when(ownOrGiven(autoMode, call.Input("create_node_iam_role"), off), call.Input("node_iam_role_additional_policies"))
		when(call.Input("manage_worker_iam_resources"), call.Input("workers_additional_policies"))
	case source.Package == facts.EKS && source.Subdir == hybridRoleFolder:
		when(on, call.Input("policies"))
	case source.Package == facts.CloudPosseNodeGroup:
		when(on, call.Input("node_role_policy_arns"))
	case source.Package == facts.IAM && iamTrust[source.Subdir] == nil:
		when(on, call.Input("policies", "policy_arns", "custom_group_policy_arns"))
	case source.Package == facts.BlueprintsAddons:
		when(call.Input("enable_karpenter"), call.Input("karpenter_node").Get("iam_role_additional_policies"))
		for _, chart := range facts.BuiltInCharts() {
			if settings, given := call.Args.Given(chart.Input); given {
				when(ownOrGiven(call.Args.Get("enable_"+chart.Input), settings.Get("create_role").Or(on), off), settings.Get("role_policies"))
			}
		}
	}
	return lists
}
