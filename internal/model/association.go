package model

import (
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Association is a Binding by EKS Pod Identity.
type Association struct {
	Entity
	Binding
	// TargetRoleARN is the role that RoleARN goes on to assume, if any.
	TargetRoleARN      value.Value
	DisableSessionTags value.Value
}

// PodIdentityAgent is the add-on, or the chart, that hands pods the credentials of their associations.
const PodIdentityAgent = "eks-pod-identity-agent"

const (
	associationType = "aws_eks_pod_identity_association"
	karpenterFolder = "modules/karpenter"
)

// Associations returns the Pod Identity associations that reach EKS.
func (m *Model) Associations() []*Association {
	return collect(m, func(m *Model) []*Association {
		var associations []*Association
		for _, o := range m.Config.Objects(associationType) {
			associations = append(associations, m.newAssociation(*Block(o), o.Args.Get("role_arn"), func(key string) value.Value { return o.Args.Get(key) }))
		}
		for _, addon := range m.Addons() {
			associations = append(associations, addonAssociations(addon)...)
		}
		for _, call := range m.calls(facts.PodIdentity, "") {
			for _, e := range call.entries("associations") {
				setting := func(key string) value.Value { return e.Value.Get(key).Or(call.Args.Get("association_defaults", key)) }
				role := setting("role_arn").Or(call.Attr("iam_role_arn"))
				associations = append(associations, m.newAssociation(e.entity(associationType+".this[KEY]", wholeBlock), role, setting))
			}
		}
		for _, call := range m.calls(facts.EKS, karpenterFolder) {
			entity := call.entity(associationType+".karpenter[0]", wholeBlock).
				onlyIf(call.Input("create_pod_identity_association")).onlyIf(call.Input("enable_pod_identity").Or(on)).onlyIf(call.Input("create_iam_role"))
			associations = append(associations, m.newAssociation(entity, call.Attr("iam_role_arn"), func(key string) value.Value { return call.Input(key) }))
		}
		return existing(associations)
	})
}

func (m *Model) newAssociation(entity Entity, role value.Value, setting func(key string) value.Value) *Association {
	a := &Association{Entity: entity, TargetRoleARN: setting("target_role_arn"), DisableSessionTags: setting("disable_session_tags")}
	a.Binding = Binding{
		By: a, Target: m.targetNamed(setting("cluster_name")),
		Account: Account{setting("namespace"), setting("service_account")}, RoleARN: role,
	}
	return a
}

func addonAssociations(addon *Addon) []*Association {
	account, known := addon.Account()
	if !known {
		account.Namespace = addon.Namespace.Or(value.Fresh("the add-on's namespace"))
	}
	items := addon.PodIdentities.Elements()
	if addon.PodIdentities.Kind() == value.Map && !addon.PodIdentities.Get("role_arn").Unset() {
		items = []value.Value{addon.PodIdentities}
	}
	var associations []*Association
	for _, item := range items {
		a := &Association{Entity: addon.Entity}
		a.Args, a.Exists = item, a.Exists.And(item.IsSet())
		a.Binding = Binding{By: a, Target: addon.Target, Account: Account{account.Namespace, item.Get("service_account")}, RoleARN: item.Get("role_arn")}
		associations = append(associations, a)
	}
	return associations
}

// Associated says whether an association is for that account on that cluster.
func (m *Model) Associated(target Target, account Account) value.Truth {
	index := once(m, func(m *Model) nameIndex[*Association] {
		return indexByName(m.Associations(), func(a *Association) value.Value { return a.Account.Name })
	})
	return value.Any(index.mayBe(account.Name), func(a *Association) value.Truth { return a.For(target, account) })
}
