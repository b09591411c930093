package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// PossibleCompute returns what may give a cluster nodes though nothing certain ties it to one: Auto Scaling groups,
// and modules out of sight that are told of the cluster.
func (m *Model) PossibleCompute(target Target) []Subject {
	var found []Subject
	for _, o := range m.Config.Objects("aws_autoscaling_group", "aws_cloudformation_stack", "spotinst_ocean_aws") {
		found = append(found, Block(o))
	}
	for _, o := range m.OpaqueCalls() {
		if o.Source.Package == "terraform-aws-modules/autoscaling/aws" || m.mayInstall(o, target) {
			found = append(found, Block(o))
		}
	}
	return found
}

// HasInstances reports whether the root starts single EC2 instances, any of which may join a cluster.
func (m *Model) HasInstances() bool {
	return len(m.Config.Objects("aws_instance", "aws_spot_instance_request", "aws_ec2_fleet")) > 0 ||
		slices.ContainsFunc(m.Config.Calls(), func(o *eval.Object) bool { return o.Source.Package == "terraform-aws-modules/ec2-instance/aws" })
}

// TakesHybridNodes says whether machines outside AWS can join the cluster.
func (c *Cluster) TakesHybridNodes() value.Truth {
	if c.Call == nil {
		return c.Args.Block("remote_network_config").IsSet()
	}
	return c.Call.Input("remote_network_config", "cluster_remote_network_config").IsEmpty().Not()
}
