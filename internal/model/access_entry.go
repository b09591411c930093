package model

import (
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// AccessEntry lets an IAM principal use a cluster.
type AccessEntry struct {
	Entity
	Target
	Principal              Principal
	Type, Groups, UserName value.Value
	// Switch is the flag of an entry that a registry module makes by itself, and null for one that the code spells out.
	Switch value.Value
	// ForCreator is true of the eks module's entry for whoever runs Terraform.
	ForCreator bool

	clusterName value.Value
}

const (
	entryType  = "aws_eks_access_entry"
	creatorKey = "cluster_creator"
)

var (
	standardType = value.NewString("STANDARD")
	nodeTypes    = []string{LinuxNodes.EntryType, WindowsNodes.EntryType, FargateNodes.EntryType, HybridNodes.EntryType}
)

// AccessEntries returns the entries that Terraform creates. Those that EKS makes for its own compute are not among them.
func (m *Model) AccessEntries() []*AccessEntry {
	return collect(m, func(m *Model) []*AccessEntry {
		var all []*AccessEntry
		for _, o := range m.Config.Objects(entryType) {
			all = append(all, m.spelledEntry(*Block(o), o.Args.Get("cluster_name")))
		}
		for _, cluster := range m.Clusters() {
			if cluster.Call != nil && cluster.Call.Takes("access_entries") {
				all = append(all, m.clusterEntries(cluster)...)
			}
		}
		for _, c := range m.Compute() {
			if c.Kind == SelfManagedGroup && c.Call.Release.AtLeast("20") {
				entity := c.Entity
				entity.Address = strings.Replace(c.Address, computeSpellings[c.Kind].resource, entryType, 1)
				all = append(all, m.nodeEntry(entity, c.Target, c.settings.Input("create_access_entry").Or(on), c.RoleARN))
			}
		}
		for _, call := range m.calls(facts.EKS, karpenterFolder) {
			e := m.nodeEntry(call.entity(entryType+".node[0]", wholeBlock), m.targetNamed(call.Input("cluster_name")), call.flag("create_access_entry"), submoduleNodeRole(call))
			e.Type = call.Input("access_entry_type").Or(e.Type)
			all = append(all, e)
		}
		return existing(all)
	})
}

func (m *Model) spelledEntry(entity Entity, clusterName value.Value) *AccessEntry {
	args := entity.Args
	return &AccessEntry{
		Entity: entity, Target: m.targetNamed(clusterName), clusterName: clusterName,
		Principal: m.PrincipalOf(args.Get("principal_arn")),
		Type:      args.Get("type").Or(standardType), Groups: args.Get("kubernetes_groups"), UserName: args.Get("user_name"),
	}
}

func (m *Model) clusterEntries(cluster *Cluster) []*AccessEntry {
	call := cluster.Call
	var all []*AccessEntry
	for _, item := range call.entries("access_entries") {
		e := m.spelledEntry(item.entity(entryType+".this[KEY]", accessStage), cluster.Name)
		e.Target = cluster.Target()
		all = append(all, e)
	}
	overridden := call.Input("access_entries").Get(creatorKey).IsSet()
	entity := call.entity(keyed(entryType+".this", value.NewString(creatorKey)), accessStage).onlyIf(cluster.CreatorSwitch())
	entity.Exists = entity.Exists.And(overridden.Not())
	return append(all, &AccessEntry{
		Entity: entity, Target: cluster.Target(), Type: standardType, Switch: cluster.CreatorSwitch(), ForCreator: true,
		Principal: m.PrincipalOf(assumedRole(cluster.Object).Or(value.Fresh("the caller"))),
	})
}

func (m *Model) nodeEntry(entity Entity, target Target, create, role value.Value) *AccessEntry {
	return &AccessEntry{Entity: entity.onlyIf(create), Target: target, Principal: m.PrincipalOf(role), Type: value.NewString(LinuxNodes.EntryType), Switch: create}
}

// assumedRole returns the role that an object's AWS provider works as, or null.
func assumedRole(o *eval.Object) value.Value {
	if provider := o.Provider("aws").Config; provider != nil {
		if chain := provider.Args.Blocks("assume_role"); len(chain) > 0 {
			return chain[len(chain)-1].Get("role_arn")
		}
	}
	return value.Value{}
}

// ForNodes says whether the entry has one of the types to which EKS gives a node's permissions, and no others.
func (e *AccessEntry) ForNodes() value.Truth { return value.Any(nodeTypes, e.Type.Is) }

// Standard says whether the entry is for people and programs.
func (e *AccessEntry) Standard() value.Truth { return value.Equal(e.Type, standardType) }

// NamesSession reports whether the principal is the caller's own ARN where that is certainly an STS session.
func (e *AccessEntry) NamesSession() bool {
	caller := e.Principal.readsFrom("arn", "data.aws_caller_identity")
	return caller != nil && assumedRole(caller).IsEmpty() == value.No
}

// NamesCreator reports whether the entry is for the identity with which Terraform creates the entry's cluster.
func (e *AccessEntry) NamesCreator() bool {
	if e.Cluster == nil || e.NamesSession() {
		return false
	}
	if role := assumedRole(e.Cluster.Object); !role.Unset() && value.Same(role, e.Principal.ARN) {
		return true
	}
	named := e.Principal
	if session := named.readsFrom("issuer_arn", "data.aws_iam_session_context"); session != nil {
		named = Principal{ARN: session.Args.Get("arn")}
	}
	caller := named.readsFrom("arn", "data.aws_caller_identity")
	return caller != nil && caller.Provider("aws") == e.Cluster.Object.Provider("aws")
}

// At returns what to point at for the entry's principal, or else for its existence.
func (e *AccessEntry) At() value.Value {
	if e.Principal.ARN.Written() && !e.ForCreator {
		return e.Principal.ARN
	}
	return e.Switch
}
