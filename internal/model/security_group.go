package model

import (
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/model/network"
	"github.com/ekscheck/ekscheck/internal/value"
)

// SecurityGroup is a security group that the root, a registry module or EKS makes.
type SecurityGroup struct {
	// Object is the resource or the module call behind it.
	Object *eval.Object
	Maker  Maker
	// Name is what messages call it.
	Name string
	Tags network.Tags
	// OwnTags is the map in which a tag is written for this group alone. It cannot be set where there is none.
	OwnTags value.Value

	// ids are the attributes of Object that hold its id.
	ids []string
}

// Maker is who makes a security group, from the one that a user can change least.
type Maker uint8

// The makers.
const (
	MadeByEKS Maker = iota
	MadeByModule
	MadeByUser
)

const (
	nodeGroupOutput  = "node_security_group_id"
	clusterTagPrefix = "kubernetes.io/cluster/"
)

var nameTag = value.NewString("Name")

// ClusterTag returns the key of the tag that marks something as a cluster's.
func ClusterTag(clusterName value.Value) value.Value {
	return value.Concat(value.NewString(clusterTagPrefix), clusterName)
}

// SecurityGroups returns the security groups that exist or may exist.
func (m *Model) SecurityGroups() []*SecurityGroup {
	return once(m, func(m *Model) []*SecurityGroup {
		var groups []*SecurityGroup
		for _, o := range m.Config.Objects("aws_security_group", "aws_default_security_group") {
			own := o.Args.Get("tags")
			groups = append(groups, &SecurityGroup{o, MadeByUser, o.Address(), network.Tags{own}, own, []string{"id"}})
		}
		for _, o := range m.Config.Objects("data.aws_eks_cluster") {
			groups = append(groups, primaryGroup(o, o.Args.Get("name"), nil))
		}
		for _, c := range m.Clusters() {
			groups = append(groups, c.securityGroups()...)
		}
		groups = append(groups, m.incidentalGroups()...)
		for _, g := range groups {
			g.Tags = m.Network().TagsOn(g.Object, g.Tags, g.ids...)
		}
		return groups
	})
}

// primaryGroup is the group that EKS makes for a cluster.
func primaryGroup(o *eval.Object, clusterName value.Value, added network.Tags) *SecurityGroup {
	tags := append(added,
		network.Tag(ClusterTag(clusterName), value.NewString("owned")),
		network.Tag(value.NewString("aws:eks:cluster-name"), clusterName),
		network.Tag(nameTag, value.Concat(value.NewString("eks-cluster-sg-"), clusterName, value.NewString("-"), value.Fresh("a number"))),
	)
	ids := []string{"vpc_config.0.cluster_security_group_id", "cluster_primary_security_group_id"}
	return &SecurityGroup{Object: o, Name: "the cluster's primary security group", Tags: tags, ids: ids}
}

func (c *Cluster) securityGroups() []*SecurityGroup {
	call := c.Call
	if call == nil {
		return []*SecurityGroup{primaryGroup(c.Object, c.Name, nil)}
	}
	if call.Release.Below("18") {
		return []*SecurityGroup{primaryGroup(c.Object, c.Name, network.Tags{value.Fresh("the tags of module v17")})}
	}
	shared := call.Args.Get("tags")
	var onPrimary network.Tags
	if call.Input("create_primary_security_group_tags", "create_cluster_primary_security_group_tags").Truth() != value.No {
		onPrimary = network.Tags{shared, call.Args.Get("cluster_tags")}
	}
	named := func(suffix string, inputs ...string) value.Value {
		return network.Tag(nameTag, firstFilled(call.Input(inputs...), value.Concat(c.Name, value.NewString(suffix))))
	}
	groups := []*SecurityGroup{primaryGroup(c.Object, c.Name, onPrimary)}
	if call.Input("create_security_group", "create_cluster_security_group").Truth() != value.No {
		own := call.Input("security_group_tags", "cluster_security_group_tags")
		tags := network.Tags{shared, named("-cluster", "security_group_name", "cluster_security_group_name"), own}
		groups = append(groups, &SecurityGroup{c.Object, MadeByModule, "the module's control plane security group", tags, own, []string{"cluster_security_group_id"}})
	}
	if call.Input("create_node_security_group").Truth() != value.No {
		own := call.Args.Get("node_security_group_tags")
		tags := network.Tags{shared, named("-node", "node_security_group_name"), network.Tag(ClusterTag(c.Name), value.NewString("owned")), own}
		groups = append(groups, &SecurityGroup{c.Object, MadeByModule, "the module's node security group", tags, own, []string{nodeGroupOutput}})
	}
	return groups
}

// incidentalGroups are those that modules make beside their main work. Only their tags are modelled.
func (m *Model) incidentalGroups() []*SecurityGroup {
	var groups []*SecurityGroup
	add := func(o *eval.Object, tags ...value.Value) {
		groups = append(groups, &SecurityGroup{Object: o, Maker: MadeByModule, Name: "a security group of " + o.Address(), Tags: tags})
	}
	generatedName := network.Tag(nameTag, value.Fresh("a generated name"))
	for _, c := range m.Compute() {
		if c.Kind == FargateProfile || c.Call == nil || c.legacy() {
			continue
		}
		if c.Call.Release.Below("19") || c.input("security_group_ingress_rules").IsEmpty() != value.Yes {
			add(c.Object, c.input("tags"), generatedName, c.input("security_group_tags"))
		}
	}
	for _, o := range m.Config.Calls() {
		if network.IsEndpointsModule(o) && o.Args.Get("create_security_group").Truth() != value.No {
			add(o, o.Args.Get("tags"), generatedName, o.Args.Get("security_group_tags"))
		}
	}
	for _, c := range m.Clusters() {
		if vpc := m.VPCOf(c); vpc != nil {
			if tags, managed := vpc.ManagesDefaultGroup(); managed {
				add(vpc.Object, tags...)
			}
		}
	}
	return groups
}

type securityGroupsByID map[string]*SecurityGroup

// SecurityGroupOf returns the group in sight whose id v is, or nil.
func (m *Model) SecurityGroupOf(id value.Value) *SecurityGroup {
	index := once(m, func(m *Model) securityGroupsByID {
		index := securityGroupsByID{}
		for _, g := range m.SecurityGroups() {
			for _, attribute := range g.ids {
				index[g.Object.Address()+"."+attribute] = g
			}
		}
		return index
	})
	for _, ref := range id.Refs() {
		if g := index[ref.String()]; g != nil {
			return g
		}
	}
	return nil
}

// NodeSecurityGroup returns the group that the eks module makes for all the cluster's nodes, or nil.
func (m *Model) NodeSecurityGroup(c *Cluster) *SecurityGroup {
	return m.SecurityGroupOf(c.Object.Attr(nodeGroupOutput))
}
