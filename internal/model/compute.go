package model

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// ComputeKind is a way of running pods.
type ComputeKind uint8

// The kinds of compute.
const (
	ManagedGroup ComputeKind = iota
	SelfManagedGroup
	FargateProfile
)

func (k ComputeKind) String() string {
	return [...]string{"node group", "self-managed node group", "Fargate profile"}[k]
}

// Compute is a managed node group, a self-managed one or a Fargate profile.
type Compute struct {
	Entity
	Target
	Kind ComputeKind
	// Call is the eks module or its submodule, and nil for a resource.
	Call *Call

	// Name is what messages call it: its name, else its key or label.
	Name      value.Value
	RoleARN   value.Value
	SubnetIDs value.Value

	model *Model
	// template is what Template found.
	template *Template
	// settings is nil for a resource.
	settings settings
	// inputs holds the settings that have been read.
	inputs map[string]value.Value
	// outputs is the path, among the outputs of Call, of the object that describes it.
	outputs []string
}

// computeSpellings says how each kind is spelt.
var computeSpellings = [...]struct {
	resource, name, role string
	inputs               []string
	folder, child        string
}{
	ManagedGroup: {
		"aws_eks_node_group", "node_group_name", "node_role_arn",
		[]string{"eks_managed_node_groups", "node_groups"}, "modules/eks-managed-node-group", "eks_managed_node_group",
	},
	SelfManagedGroup: {
		"aws_autoscaling_group", "", "",
		[]string{"self_managed_node_groups", "worker_groups", "worker_groups_launch_template"}, "modules/self-managed-node-group", "self_managed_node_group",
	},
	FargateProfile: {
		"aws_eks_fargate_profile", "fargate_profile_name", "pod_execution_role_arn",
		[]string{"fargate_profiles"}, "modules/fargate-profile", "fargate_profile",
	},
}

// Compute returns the node groups and Fargate profiles of the root, for any cluster. A bare Auto Scaling group is not
// among them: see AllCompute.
func (m *Model) Compute() []*Compute {
	return collect(m, func(m *Model) []*Compute {
		var all []*Compute
		for _, kind := range []ComputeKind{ManagedGroup, SelfManagedGroup, FargateProfile} {
			all = append(all, m.computeResources(kind)...)
			all = append(all, m.computeEntries(kind)...)
			all = append(all, m.computeSubmodules(kind)...)
		}
		for _, c := range all {
			c.model = m
		}
		return existing(all)
	})
}

// ManagedGroups returns the managed node groups of the root, for any cluster.
func (m *Model) ManagedGroups() []*Compute {
	return where(m.Compute(), func(c *Compute) bool { return c.Kind == ManagedGroup })
}

// String returns what a message calls it, such as: node group "web".
func (c *Compute) String() string { return fmt.Sprintf("%s %q", c.Kind, c.Name) }

// ComputeOf returns the compute that belongs to a cluster, or may.
func (m *Model) ComputeOf(target Target) []*Compute {
	return where(m.Compute(), func(c *Compute) bool { return c.Is(target) != value.No })
}

func (m *Model) computeResources(kind ComputeKind) []*Compute {
	spelling := computeSpellings[kind]
	if kind == SelfManagedGroup {
		return nil
	}
	var all []*Compute
	for _, o := range m.Config.Objects(spelling.resource) {
		all = append(all, &Compute{
			Entity: *Block(o), Target: m.targetNamed(o.Args.Get("cluster_name")), Kind: kind,
			Name:    o.Args.Get(spelling.name).Or(value.NewString(o.Label())),
			RoleARN: o.Args.Get(spelling.role), SubnetIDs: o.Args.Get("subnet_ids"),
		})
	}
	return all
}

func (m *Model) computeEntries(kind ComputeKind) []*Compute {
	spelling := computeSpellings[kind]
	var all []*Compute
	for _, cluster := range m.Clusters() {
		if cluster.Call == nil {
			continue
		}
		for _, e := range cluster.Call.entries(spelling.inputs...) {
			key, _ := e.Key.Text()
			entity := e.entity("module."+spelling.child+"[KEY]."+spelling.resource+".this[0]", computeStage).onlyIf(e.Input("create").Or(on))
			c := &Compute{Entity: entity, Target: cluster.Target(), Kind: kind, Call: e.call, settings: e, outputs: []string{spelling.inputs[0], key}}
			c.Name = e.Input("name").Or(e.Key)
			c.SubnetIDs = c.entrySubnets()
			c.RoleARN = c.moduleRole()
			all = append(all, c)
		}
	}
	return all
}

func (m *Model) computeSubmodules(kind ComputeKind) []*Compute {
	var all []*Compute
	for _, call := range m.calls(facts.EKS, computeSpellings[kind].folder) {
		c := &Compute{
			Entity: call.entity(computeSpellings[kind].resource+".this[0]", wholeBlock),
			Target: m.targetNamed(call.Input("cluster_name")), Kind: kind, Call: call, settings: call,
			Name:      firstFilled(call.Input("name"), value.NewString(call.Label())),
			SubnetIDs: call.Input("subnet_ids"),
		}
		c.RoleARN = c.moduleRole()
		all = append(all, c)
	}
	return all
}

// makesRole is true when the module creates a role for it. Before v18 one role served all groups.
func (c *Compute) makesRole() value.Value {
	return c.settings.Input("create_iam_role", "create_iam_instance_profile").Or(value.Fresh("a shared role"))
}

func (c *Compute) moduleRole() value.Value {
	given := c.settings.Input("iam_role_arn").Or(value.Fresh("the role of an instance profile"))
	if c.Call.Release.Below("18") {
		if c.Kind == FargateProfile || !c.settings.Input("iam_role_arn").Or(c.settings.Input("iam_role_id")).Unset() {
			return given
		}
		return ownOrGiven(c.Call.Input("manage_worker_iam_resources"), c.Call.Attr("worker_iam_role_arn"), given)
	}
	return ownOrGiven(c.makesRole(), c.output("iam_role_arn"), given)
}

func (c *Compute) output(name string) value.Value {
	return c.Call.Attribute(append(c.outputs[:len(c.outputs):len(c.outputs)], name))
}

// ClusterName returns the name of the cluster that the compute joins, in sight or not.
func (c *Compute) ClusterName() value.Value {
	if c.Cluster != nil {
		return c.Cluster.Name
	}
	return c.Args.Get("cluster_name")
}
