package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

func karpenterNodeRole(call *Call) *Role {
	prefix, outputs, address := "node_iam_role_", "node_iam_role_", "aws_iam_role.node[0]"
	if call.Release.Below("20") {
		prefix, outputs, address = "iam_role_", "role_", "aws_iam_role.this[0]"
	}
	r := nodeRole(call.entity(address, wholeBlock).onlyIf(call.Input("create_"+strings.TrimSuffix(prefix, "_"))), call, prefix)
	r.Call, r.ARNAttr, r.NameAttr = call, call.Attr(outputs+"arn"), call.Attr(outputs+"name")
	return r
}

func computeRole(c *Compute) *Role {
	entity := c.onlyIf(c.makesRole())
	entity.Address = strings.Replace(entity.Address, computeSpellings[c.Kind].resource+".this", "aws_iam_role.this", 1)
	r := nodeRole(entity, c.settings, "iam_role_")
	r.Call, r.ARNAttr, r.NameAttr = c.Call, c.output("iam_role_arn"), c.output("iam_role_name")
	if c.Kind == FargateProfile {
		r.trust = func() policy.Document {
			return serviceTrust(entity.Args, "eks-fargate-pods.amazonaws.com", "sts:AssumeRole")
		}
	}
	return r
}

// sharedNodeRole is the one role that the eks module made for all nodes before v18.
func sharedNodeRole(call *Call) *Role {
	entity := call.entity("aws_iam_role.workers[0]", clusterStage).onlyIf(call.Input("manage_worker_iam_resources"))
	r := nodeRole(entity, renamed{call, map[string]string{
		"name": "workers_role_name", "path": "iam_path",
		"additional_policies": "workers_additional_policies", "attach_cni_policy": "attach_worker_cni_policy",
	}}, "")
	r.Call, r.ARNAttr, r.NameAttr = call, call.Attr("worker_iam_role_arn"), call.Attr("worker_iam_role_name")
	r.Name = firstFilled(r.Name, value.Value{})
	return r
}

// renamed is settings under other names. It has no others.
type renamed struct {
	settings
	names map[string]string
}

func (r renamed) Input(names ...string) value.Value { return r.settings.Input(r.names[names[0]]) }

const blueprintsNodeARN = "karpenter.node_iam_role_arn"

// objectSettings are the keys of an input of any type, whose defaults only the module's code knows.
type objectSettings struct{ object value.Value }

func (s objectSettings) Input(names ...string) value.Value { return s.object.Get(names[0]) }

func blueprintsNodeRole(call *Call) *Role {
	node := call.Args.Get("karpenter_node")
	entity := call.entity("aws_iam_role.karpenter[0]", wholeBlock).onlyIf(call.Input("enable_karpenter")).onlyIf(node.Get("create_iam_role").Or(on))
	r := nodeRole(entity, objectSettings{node}, "iam_role_")
	name := node.Get("iam_role_name").Or(value.Concat(value.NewString("karpenter-"), call.Input("cluster_name")))
	r.Name = fixedName(name, node.Get("iam_role_use_name_prefix").Or(on))
	r.Call, r.ARNAttr, r.NameAttr = call, call.Attr(blueprintsNodeARN), call.Attr("karpenter.node_iam_role_name")
	return r
}

// nodeRole is a role that the eks module makes for nodes, whose settings start with prefix.
func nodeRole(entity Entity, s settings, prefix string) *Role {
	return &Role{
		Entity: entity,
		Name:   fixedName(s.Input(prefix+"name"), s.Input(prefix+"use_name_prefix")), Path: s.Input(prefix + "path").Or(rootPath),
		trust: func() policy.Document { return serviceTrust(entity.Args, "ec2.amazonaws.com", "sts:AssumeRole") },
		own: func() Grants {
			standard := []value.Value{awsPolicy("AmazonEKSWorkerNodePolicy"), awsPolicy("AmazonEC2ContainerRegistryReadOnly")}
			grants := Grants{
				PolicyARNs: slices.Concat(standard, s.Input(prefix+"additional_policies").Elements()),
				Inline:     policy.FromBlocks(s.Input(prefix + "policy_statements")),
			}
			cni := s.Input(prefix + "attach_cni_policy").Or(on)
			if cni.Truth() != value.No {
				grants.PolicyARNs = append(grants.PolicyARNs, ownOrGiven(cni, awsPolicy("AmazonEKS_CNI_Policy"), value.Value{}))
			}
			return grants
		},
	}
}

func awsPolicy(name string) value.Value { return value.NewString("arn:aws:iam::aws:policy/" + name) }
