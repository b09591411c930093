package model

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
	"github.com/ekscheck/ekscheck/internal/versions"
)

// Cluster is an EKS cluster that the root creates.
type Cluster struct {
	Entity
	// Call is nil for an aws_eks_cluster resource.
	Call *Call

	Name    value.Value
	Version value.Value
	RoleARN value.Value
	// SubnetIDs are those of the control plane.
	SubnetIDs value.Value
	// AuthMode is CONFIG_MAP, API_AND_CONFIG_MAP or API.
	AuthMode value.Value
	// AutoMode is true when EKS runs the nodes, the load balancers and block storage.
	AutoMode value.Value
	IPFamily value.Value
	// Issuer is the URL of the cluster's OIDC issuer, with its scheme.
	Issuer value.Value
}

var configMapMode = value.NewString("CONFIG_MAP")

// Clusters returns the clusters in sight.
func (m *Model) Clusters() []*Cluster {
	return collect(m, func(m *Model) []*Cluster {
		var clusters []*Cluster
		for _, o := range m.Config.Objects("aws_eks_cluster") {
			clusters = append(clusters, clusterResource(o))
		}
		for _, call := range m.calls(facts.EKS, "") {
			clusters = append(clusters, clusterModule(call))
		}
		return existing(clusters)
	})
}

func clusterResource(o *eval.Object) *Cluster {
	return &Cluster{
		Entity:    *Block(o),
		Name:      o.Args.Get("name"),
		Version:   o.Args.Get("version"),
		RoleARN:   o.Args.Get("role_arn"),
		SubnetIDs: o.Args.Block("vpc_config").Get("subnet_ids"),
		AuthMode:  o.Args.Block("access_config").Get("authentication_mode").Or(configMapMode),
		AutoMode:  o.Args.Block("compute_config").Get("enabled").Or(off),
		IPFamily:  o.Args.Block("kubernetes_network_config").Get("ip_family").Or(value.NewString("ipv4")),
		Issuer:    o.Attr(eval.IssuerAttr),
	}
}

func clusterModule(call *Call) *Cluster {
	return &Cluster{
		Entity:    call.entity("aws_eks_cluster.this[0]", clusterStage),
		Call:      call,
		Name:      call.Input("name", "cluster_name"),
		Version:   call.Input("kubernetes_version", "cluster_version"),
		RoleARN:   ownOrGiven(call.Input("create_iam_role", "manage_cluster_iam_resources"), call.Attr("cluster_iam_role_arn"), call.Input("iam_role_arn")),
		SubnetIDs: firstFilled(call.Input("control_plane_subnet_ids"), call.Input("subnet_ids", "subnets")),
		AuthMode:  call.Input("authentication_mode").Or(configMapMode),
		AutoMode:  call.Input("compute_config", "cluster_compute_config").Get("enabled").Or(off),
		IPFamily:  call.Input("ip_family", "cluster_ip_family").Or(value.NewString("ipv4")),
		Issuer:    call.Attr("cluster_oidc_issuer_url"),
	}
}

// Nameless reports whether the code shows nothing of the cluster's name, and so leaves it to whoever runs or calls it.
func (c *Cluster) Nameless() bool { return c.Name.Opaque() || c.Name.IsEmpty() == value.Yes }

// String returns what a message calls it, such as: cluster "shop".
func (c *Cluster) String() string {
	if c.Nameless() {
		return "the cluster of " + c.Object.Address()
	}
	return fmt.Sprintf("cluster %q", c.Name)
}

// ownOrGiven returns what a module makes itself when create is true, and else what it is given.
func ownOrGiven(create, own, given value.Value) value.Value {
	switch create.Truth() {
	case value.Yes:
		return own
	case value.No:
		return given
	}
	return value.Fresh("created or given", own, given)
}

// firstFilled returns first unless it is empty, and then second.
func firstFilled(first, second value.Value) value.Value {
	if first.IsEmpty() == value.Yes {
		return second
	}
	return first
}

// Minor returns the cluster's Kubernetes version when that is known and has the form 1.NN. The cluster may be nil.
func (c *Cluster) Minor() (versions.Version, bool) {
	if c == nil {
		return versions.Version{}, false
	}
	return MinorVersion(c.Version)
}

// MinorVersion reads a Kubernetes version of the form 1.NN.
func MinorVersion(v value.Value) (versions.Version, bool) {
	text, _ := v.Text()
	version, ok := versions.Parse(text)
	return version, ok && len(text) == len("1.NN") && version.Major() == 1 && version.Minor() >= 10
}

// UsesEKS reports whether the root manages a cluster or a part of one, or looks one up.
func (m *Model) UsesEKS() bool {
	parts := m.Config.Objects("data.aws_eks_cluster", "data.aws_eks_cluster_auth", "aws_eks_addon", "aws_eks_node_group", "aws_eks_fargate_profile")
	return len(m.Clusters())+len(parts)+len(where(m.Config.Calls(), func(o *eval.Object) bool { return o.Source.Package == facts.EKS })) > 0
}
