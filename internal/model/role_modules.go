package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// moduleRoles returns the roles that a call makes, other than those of its compute.
func moduleRoles(call *Call) []*Role {
	switch call.Source.Package {
	case facts.IAM:
		if trust := iamTrust[call.Source.Subdir]; trust != nil {
			return []*Role{standaloneRole(call, trust)}
		}
	case facts.PodIdentity:
		return []*Role{standaloneRole(call, podIdentityTrust)}
	case facts.BlueprintsAddon:
		return []*Role{standaloneRole(call, blueprintsAddonTrust)}
	case facts.BlueprintsAddons:
		return []*Role{blueprintsNodeRole(call)}
	case facts.EKS:
		if call.Source.Subdir == karpenterFolder {
			return []*Role{karpenterControllerRole(call), karpenterNodeRole(call)}
		}
		if call.Takes("manage_worker_iam_resources") {
			return []*Role{sharedNodeRole(call)}
		}
	}
	return nil
}

// standaloneRole is the role of a module that exists to make one.
func standaloneRole(call *Call, trust func(*Call) policy.Document) *Role {
	arn, name := "iam_role_arn", "iam_role_name"
	if !call.Interface.HasOutput(arn) {
		arn, name = "arn", "name"
	}
	r := &Role{
		Entity: call.entity("aws_iam_role.this[0]", wholeBlock).onlyIf(call.Input("create_role").Or(on)), Call: call,
		Name:    fixedName(call.Input("role_name", "name"), call.Input("use_name_prefix", "role_name_use_prefix")),
		Path:    call.Input("role_path", "path").Or(rootPath),
		ARNAttr: call.Attr(arn), NameAttr: call.Attr(name),
		trust: func() policy.Document { return trust(call).With(call.unlistedStatements()) },
	}
	r.own = func() Grants {
		grants := Grants{Flags: policyFlags(call), Inline: call.unlistedStatements()}
		for _, input := range []string{"role_policy_arns", "custom_role_policy_arns", "policies", "additional_policy_arns", "role_policies"} {
			grants.PolicyARNs = append(grants.PolicyARNs, call.Args.Get(input).Elements()...)
		}
		for _, input := range []string{"permissions", "inline_policy_permissions", "inline_policy_statements", "policy_statements"} {
			grants.Inline = grants.Inline.With(policy.FromBlocks(call.Args.Get(input)))
		}
		for _, input := range []string{"source_policy_documents", "override_policy_documents", "source_inline_policy_documents", "override_inline_policy_documents"} {
			grants.Inline = grants.Inline.With(policy.ReadAll(call.Args.Get(input)))
		}
		return grants
	}
	return r
}

// unlistedStatements is open when the call sets an input that the facts lack, as one for a later release does.
func (c *Call) unlistedStatements() policy.Document {
	for name := range c.Block.Body.Attributes {
		if !c.Takes(name) && !slices.Contains(MetaArguments, name) {
			return policy.Document{Open: true}
		}
	}
	return policy.Document{}
}

// fixedName returns a role's name, or null where it is only the prefix of one.
func fixedName(name, usePrefix value.Value) value.Value {
	if usePrefix.Truth() != value.No {
		return value.Value{}
	}
	return name
}

// policyFlags returns the attach_*_policy inputs that a call sets, by the name in their middle.
func policyFlags(call *Call) map[string]value.Truth {
	flags := map[string]value.Truth{}
	for input := range call.Block.Body.Attributes {
		if name, ok := strings.CutPrefix(input, "attach_"); ok {
			flags[strings.TrimSuffix(name, "_policy")] = call.Args.Get(input).Truth()
		}
	}
	return flags
}

func karpenterControllerRole(call *Call) *Role {
	r := &Role{Call: call, trust: func() policy.Document { return karpenterTrust(call) }}
	prefix, address, create := "iam_role_", "aws_iam_role.controller[0]", "create_iam_role"
	if call.Release.Below("20") {
		prefix, address, create = "irsa_", "aws_iam_role.irsa[0]", "create_irsa"
	}
	r.Entity = call.entity(address, wholeBlock).onlyIf(call.Input(create))
	r.Name, r.Path = fixedName(call.Input(prefix+"name"), call.Input(prefix+"use_name_prefix")), call.Input(prefix+"path").Or(rootPath)
	r.ARNAttr, r.NameAttr = call.Attr(prefix+"arn"), call.Attr(prefix+"name")
	r.own = func() Grants {
		return Grants{
			Flags:      map[string]value.Truth{"karpenter_controller": value.Yes},
			PolicyARNs: call.Input("iam_role_policies", "policies").Elements(),
			Inline:     policy.FromBlocks(call.Input("iam_policy_statements")),
		}
	}
	return r
}
