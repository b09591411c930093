package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// AccessPolicy is the association of an EKS access policy with a principal's entry.
type AccessPolicy struct {
	Entity
	Target
	Principal Principal
	PolicyARN value.Value
	// Scope is "cluster" or "namespace".
	Scope, Namespaces value.Value
}

// AccessPolicyPath stands between the partition and the name in the ARN of an access policy.
const AccessPolicyPath = ":eks::aws:cluster-access-policy/"

const (
	accessPolicyType = "aws_eks_access_policy_association"
	policiesKey      = "policy_associations"
	adminPolicy      = "AmazonEKSClusterAdminPolicy"
)

// AccessPolicies returns the associations that the code spells out.
func (m *Model) AccessPolicies() []*AccessPolicy {
	return collect(m, func(m *Model) []*AccessPolicy {
		var all []*AccessPolicy
		for _, o := range m.Config.Objects(accessPolicyType) {
			all = append(all, m.newAccessPolicy(*Block(o), m.targetNamed(o.Args.Get("cluster_name")), o.Args.Get("principal_arn")))
		}
		for _, cluster := range m.Clusters() {
			if cluster.Call != nil && cluster.Call.Takes("access_entries") {
				all = append(all, m.clusterPolicies(cluster)...)
			}
		}
		return existing(all)
	})
}

func (m *Model) clusterPolicies(cluster *Cluster) []*AccessPolicy {
	var all []*AccessPolicy
	for _, item := range cluster.Call.entries("access_entries") {
		for _, policy := range item.Value.Get(policiesKey).Entries() {
			policy.Key = value.Concat(item.Key, value.NewString("_"), policy.Key)
			entity := entry{call: item.call, input: item.input, Entry: policy}.entity(accessPolicyType+".this[KEY]", accessStage)
			all = append(all, m.newAccessPolicy(entity, cluster.Target(), item.Value.Get("principal_arn")))
		}
	}
	return all
}

func (m *Model) newAccessPolicy(entity Entity, target Target, principal value.Value) *AccessPolicy {
	scope := entity.Args.Block("access_scope")
	return &AccessPolicy{
		Entity: entity, Target: target, Principal: m.PrincipalOf(principal),
		PolicyARN: entity.Args.Get("policy_arn"), Scope: scope.Get("type"), Namespaces: scope.Get("namespaces"),
	}
}

var (
	accessPolicyARN = lazy.Regexp(`^arn:[^:]+` + AccessPolicyPath + `.+`)
	// misplacedPolicy matches the name of an access policy in the ARN of an IAM policy.
	misplacedPolicy = lazy.Regexp(managedPolicyPath + `AmazonEKS(ClusterAdmin|Admin|AdminView|Edit|View)Policy$`)
)

// NamesOtherPolicy reports whether the policy is certainly no access policy of EKS, as one of IAM is not.
func (p *AccessPolicy) NamesOtherPolicy() bool {
	text, known := p.PolicyARN.Text()
	return known && !accessPolicyARN().MatchString(text) || p.PolicyARN.Contains(":iam::") == value.Yes ||
		eval.ObjectOf(p.PolicyARN, "aws_iam_policy", policyLookupType) != nil
}

// UseAccessPolicy turns the ARN of an IAM policy into that of the access policy with its name. One template may serve
// several associations, and must then suit them all.
func (m *Model) UseAccessPolicy(p *AccessPolicy) edit.Change {
	unsuited := func(other *AccessPolicy) bool {
		return sameCode(other.PolicyARN, p.PolicyARN) && !misplacedPolicy().MatchString(other.PolicyARN.Suffix())
	}
	if slices.ContainsFunc(m.AccessPolicies(), unsuited) {
		return edit.Change{}
	}
	return edit.ReplaceText(p.PolicyARN, managedPolicyPath, AccessPolicyPath)
}

// PoliciesOf returns the associations that are an entry's, or may be.
func (m *Model) PoliciesOf(e *AccessEntry) []*AccessPolicy {
	return where(m.AccessPolicies(), func(p *AccessPolicy) bool { return p.Is(e.Target).And(p.Principal.Is(e.Principal)) != value.No })
}

// IsClusterAdmin reports whether an entry certainly has the administrators' policy on the whole cluster.
func (m *Model) IsClusterAdmin(e *AccessEntry) bool {
	return slices.ContainsFunc(m.PoliciesOf(e), func(p *AccessPolicy) bool {
		own := p.Exists.And(p.Is(e.Target)).And(p.Principal.Is(e.Principal))
		return own.And(p.PolicyARN.HasSuffix(AccessPolicyPath+adminPolicy)).And(p.Scope.Is("cluster")) == value.Yes
	})
}
