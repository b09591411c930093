package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Key is a KMS key that the root creates.
type Key struct {
	*Entity
	// AutoScalingInput is the input by which a module lets Auto Scaling use the key. It is empty where there is none.
	AutoScalingInput string

	policy policy.Document
	// users are the principals that the module's lists and grants name.
	users []value.Value
}

// KeyOf returns the key in sight whose ARN or id v is, or nil.
func (m *Model) KeyOf(v value.Value) *Key {
	for _, ref := range v.Refs() {
		o := objectOf(ref)
		switch call, attribute := m.CallOf(o), strings.TrimSuffix(ref.Attr(), "#rest"); {
		case o.Type == "aws_kms_key":
			return &Key{Entity: Block(o), policy: policyOfKey(o)}
		case call == nil:
		case o.Source.Package == facts.KMS && (attribute == "key_arn" || attribute == "key_id"):
			return moduleKey(call, "")
		case o.Source.Package == facts.EKS && (attribute == "kms_key_arn" || attribute == "kms_key_id"):
			return moduleKey(call, "kms_key_")
		}
	}
	return nil
}

func policyOfKey(o *eval.Object) policy.Document {
	document := policy.Read(o.Args.Get("policy"))
	document.Open = document.Open || o.Ignores("policy")
	return document
}

// moduleKey is the key of the kms module, or with a prefix to its inputs that of the eks module.
func moduleKey(call *Call, prefix string) *Key {
	key := &Key{Entity: Block(call.Object)}
	if input := "key_service_roles_for_autoscaling"; call.Takes(input) {
		key.AutoScalingInput = input
	}
	key.policy = policy.Read(call.Input("policy")).With(
		policy.ReadAll(call.Input(prefix+"source_policy_documents")), policy.ReadAll(call.Input(prefix+"override_policy_documents")),
		policy.FromBlocks(call.Input("key_statements")))
	for _, list := range []string{"owners", "administrators", "users", "service_users", "service_roles_for_autoscaling", "symmetric_encryption_users"} {
		key.users = append(key.users, call.Input("key_"+list, "kms_key_"+list).Elements()...)
	}
	for _, grant := range call.Input("grants").Elements() {
		key.users = append(key.users, grant.Get("grantee_principal"))
	}
	return key
}

// AdmitsAutoScaling says whether the key's policy or a grant lets the service-linked role of Auto Scaling use it.
func (m *Model) AdmitsAutoScaling(key *Key) value.Truth {
	document, users := key.policy, slices.Clone(key.users)
	for _, o := range m.Config.Objects("aws_kms_key_policy", "aws_kms_grant") {
		if id := o.Args.Get("key_id"); key.Object.MentionedIn(id) || !id.Known() && m.KeyOf(id) == nil {
			document, users = document.With(policy.Read(o.Args.Get("policy"))), append(users, o.Args.Get("grantee_principal"))
		}
	}
	document.Open = document.Open || m.Config.Incomplete() ||
		slices.ContainsFunc(m.OpaqueCalls(), func(o *eval.Object) bool { return m.keyIn(o.Args, key) }) ||
		slices.ContainsFunc(m.Provisioners(), func(p Provisioner) bool { return m.keyIn(p.Command, key) })
	return value.Any(users, m.isAutoScaling).Or(document.Any(func(s policy.Statement) value.Truth {
		return s.Effect.Is("Deny").Not().And(value.Any(s.Principals, func(p policy.Principal) value.Truth {
			return value.Any(p.IDs.Elements(), m.isAutoScaling)
		}))
	}))
}

func (m *Model) keyIn(v value.Value, key *Key) bool {
	return slices.ContainsFunc(v.Mentions(), func(ref value.Ref) bool {
		mentioned := m.KeyOf(value.Reference(ref))
		return mentioned != nil && mentioned.Object == key.Object
	})
}

// isAutoScaling says whether a principal is Auto Scaling, its role or everyone.
func (m *Model) isAutoScaling(principal value.Value) value.Truth {
	text := knownText(principal)
	switch {
	case principal.Is("*") == value.Yes || strings.Contains(text, "AWSServiceRoleForAutoScaling") || strings.Contains(text, "autoscaling."):
		return value.Yes
	case principal.Known() || principal.HasSuffix(":root") == value.Yes || m.RoleOf(principal) != nil:
		return value.No
	}
	if _, ref := eval.Referent(principal, func(*eval.Object, string) bool { return true }); ref.Attr() == "cluster_iam_role_arn" {
		return value.No
	}
	// What is left is another principal when only the caller, the partition and the region are unknown in it.
	return value.Any(holes(principal), func(hole value.Value) value.Truth {
		ambient := eval.ObjectOf(hole, "data.aws_caller_identity", "data.aws_iam_session_context", "data.aws_partition", "data.aws_region")
		return value.TruthOf(ambient == nil).And(value.Maybe)
	})
}
