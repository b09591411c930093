package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// IMDSAccess says whether a pod with a network of its own can reach the instance metadata service, or why not.
type IMDSAccess uint8

// The answers.
const (
	// IMDSUnknown also covers a template that leaves the options out, and a group of another system with no template.
	IMDSUnknown IMDSAccess = iota
	IMDSReachable
	// IMDSOneHop is a template with a hop limit of 1 that requires tokens.
	IMDSOneHop
	// IMDSDisabled is a template that switches the service off.
	IMDSDisabled
	// IMDSOneHopByDefault is an AL2023 group with no template, to which EKS gives a hop limit of 1.
	IMDSOneHopByDefault
	// IMDSAbsent is Fargate.
	IMDSAbsent
)

// Blocked reports whether pods get no answer.
func (a IMDSAccess) Blocked() bool { return a > IMDSReachable }

// IMDS is how the pods on some compute stand to the instance metadata service.
type IMDS struct {
	Access IMDSAccess
	// At is the setting that decides it, or the place where that would be written.
	At value.Value
	// IfNew is true when the answer rests on the image that EKS chooses for a new group.
	IfNew bool
}

// IMDS says whether pods on it can reach the instance metadata service.
func (c *Compute) IMDS() IMDS {
	template := c.Template()
	switch {
	case c.Kind == FargateProfile:
		return IMDS{Access: IMDSAbsent, At: c.Args}
	case template.Used == value.No:
		if system, ifNew := c.System(); system == AL2023 {
			return IMDS{IMDSOneHopByDefault, c.Args, ifNew}
		}
		return IMDS{}
	case template.Pinned:
		return IMDS{}
	}
	endpoint, tokens, limit := template.metadataOptions()
	switch hops, known := limit.Int(); {
	case endpoint.Is("disabled") == value.Yes:
		return IMDS{Access: IMDSDisabled, At: endpoint}
	case known && hops == 1 && tokens.Is("required") == value.Yes:
		return IMDS{Access: IMDSOneHop, At: limit}
	case endpoint.Known() && (hops > 1 || tokens.Is("optional") == value.Yes):
		return IMDS{Access: IMDSReachable, At: limit}
	}
	return IMDS{}
}

func (t *Template) metadataOptions() (endpoint, tokens, limit value.Value) {
	options := t.block("metadata_options")
	endpoint, tokens, limit = options.Get("http_endpoint"), options.Get("http_tokens"), options.Get("http_put_response_hop_limit")
	if t.Built && t.group.Call.Release.AtLeast("21") {
		// From v21 each option has its own default. Before, options that are given replace all the defaults.
		return endpoint, tokens.Or(value.NewString("required")), limit.Or(value.NewInt(1))
	}
	return endpoint, tokens, limit
}

// MayHaveOtherNodes reports whether a cluster may have nodes that are none of its Compute, and whose pods reach the
// metadata service.
func (m *Model) MayHaveOtherNodes(target Target) bool {
	karpenter := slices.ContainsFunc(m.KubeObjects("EC2NodeClass"), func(class *KubeObject) bool {
		options := class.Field("spec").Get("metadataOptions")
		return options.Get("httpPutResponseHopLimit").Or(value.NewInt(1)).Is("1") != value.Yes || options.Get("httpTokens").Is("optional") != value.No
	})
	return karpenter || m.Config.Incomplete() || len(m.Config.Objects("aws_autoscaling_group")) > 0 ||
		slices.ContainsFunc(m.OpaqueCalls(), func(o *eval.Object) bool {
			takesSubnets := !o.Args.Get("subnet_ids").Unset() || !o.Args.Get("subnets").Unset() || !o.Args.Get("vpc_zone_identifier").Unset()
			return takesSubnets && (target.Cluster.Object.MentionedIn(o.Args) || m.mayInstall(o, target))
		})
}

// VPCID returns the id of the cluster's VPC, as the code can refer to it.
func (c *Cluster) VPCID() value.Value {
	if c.Call == nil {
		return c.Object.Attr("vpc_config.0.vpc_id")
	}
	return c.Call.Input("vpc_id")
}

// VPCValue is the value of the load balancer controller's chart that spares it the question.
const VPCValue = "vpcId"

// AsksIMDSForVPC reports whether the release is a load balancer controller that certainly has to ask the metadata
// service for its VPC, from a network of its own.
func (r *Release) AsksIMDSForVPC() bool {
	if r.Chart != LoadBalancerChart || r.Local {
		return false
	}
	values := r.Values()
	if values.Get(VPCValue).IsEmpty().And(values.Get("vpcTags").IsEmpty()).And(values.Get("hostNetwork").Truth().Not()) != value.Yes {
		return false
	}
	flagged := false
	values.Walk(func(_ []string, entry value.Entry) {
		for _, v := range append(entry.Value.Elements(), entry.Key) {
			flagged = flagged || v.Kind() == value.Text && strings.Contains(v.Outline(""), "aws-vpc-")
		}
	})
	return !flagged && !values.Get("extraArgs").Opaque()
}
