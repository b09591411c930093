package network

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Shared reports whether code out of sight may add subnets, routes or their tags to the VPC: part of the root is
// unreadable, or a module that nothing understands is given the VPC or a part of it.
func (v *VPC) Shared() bool {
	return cached(&v.shared, func() bool {
		return v.adopted() || v.network.config.Incomplete() || slices.ContainsFunc(v.network.opaque, func(call *eval.Object) bool {
			return !isTenant(call) && v.givenTo(call)
		})
	})
}

// HasTenants reports whether a module out of sight runs something in the VPC, and so may add security groups to it.
func (v *VPC) HasTenants() bool { return slices.ContainsFunc(v.network.opaque, v.givenTo) }

func (v *VPC) givenTo(call *eval.Object) bool {
	return slices.ContainsFunc(call.Args.Mentions(), v.owns)
}

// tenants are the modules of terraform-aws-modules that run something in a VPC, and leave its layout as it is.
var tenants = []string{
	"alb", "autoscaling", "ec2-instance", "efs", "elasticache", "elb", "lambda", "memory-db", "msk-kafka-cluster",
	"opensearch", "rds", "rds-aurora", "rds-proxy", "redshift", "security-group",
}

func isTenant(call *eval.Object) bool {
	return slices.ContainsFunc(tenants, func(name string) bool { return call.Source.Package == "terraform-aws-modules/"+name+"/aws" })
}

// owns reports whether an attribute is one of the VPC, or of a subnet or route table in it.
func (v *VPC) owns(ref value.Ref) bool {
	o := placeOf(ref).object
	part := o.Type == "aws_subnet" || o.Type == "aws_route_table" || o.Type == "aws_default_route_table"
	return o == v.Object || part && v.network.VPCOf(o.Args.Get("vpc_id")) == v
}

// routedElsewhere reports whether code out of sight may add routes.
func (v *VPC) routedElsewhere() bool {
	return cached(&v.routed, func() bool { return v.Shared() || v.exportsTable() })
}

func cached(answer **bool, find func() bool) bool {
	if *answer == nil {
		found := find()
		*answer = &found
	}
	return **answer
}

// exportsTable reports whether an output of the root holds a route table, to which another root can then add routes.
func (v *VPC) exportsTable() bool {
	isTable := func(ref value.Ref) bool {
		o := placeOf(ref).object
		return v.owns(ref) && (strings.Contains(o.Type+ref.Attr(), "route_table") || o == v.Object && len(ref.Path) == 0)
	}
	root := v.network.config.Root
	for name := range root.Code.Outputs {
		if slices.ContainsFunc(root.Output(name).Mentions(), isTable) {
			return true
		}
	}
	return false
}

// links are the resources that join a VPC to another network, or to its names.
var links = []string{
	"aws_ec2_transit_gateway_vpc_attachment", "aws_networkmanager_vpc_attachment",
	"aws_vpc_peering_connection", "aws_vpc_peering_connection_accepter",
	"aws_vpn_gateway", "aws_vpn_gateway_attachment",
	"aws_route53_zone_association", "aws_route53_resolver_rule_association", "aws_route53profiles_association",
}

// Linked reports whether the VPC may reach AWS's services by a way that its default routes do not show.
func (v *VPC) Linked() bool {
	return cached(&v.linked, func() bool { return v.routedElsewhere() || v.hasLink() })
}

func (v *VPC) hasLink() bool {
	if m := v.module; m != nil && (m.Input("enable_vpn_gateway").Truth() != value.No || m.Input("vpn_gateway_id").IsEmpty() != value.Yes) {
		return true
	}
	joins := func(o *eval.Object) bool {
		return slices.ContainsFunc([]string{"vpc_id", "peer_vpc_id", "vpc_arn", "resource_id"}, func(name string) bool { return v.mayBe(o.Args.Get(name)) })
	}
	// A private zone can point the name of an AWS service at an endpoint in another VPC.
	answers := func(zone *eval.Object) bool {
		return slices.ContainsFunc(zone.Args.Blocks("vpc"), func(block value.Value) bool { return v.mayBe(block.Get("vpc_id")) })
	}
	config := v.network.config
	return slices.ContainsFunc(config.Objects(links...), joins) || slices.ContainsFunc(config.Objects("aws_route53_zone"), answers)
}

// MayHaveOwnResolver reports whether DHCP options may send the VPC's instances to other name servers than Amazon's.
func (v *VPC) MayHaveOwnResolver() bool {
	if v.module != nil && v.module.Input("enable_dhcp_options").Truth() != value.No {
		return true
	}
	return slices.ContainsFunc(v.network.config.Objects("aws_vpc_dhcp_options_association"), func(o *eval.Object) bool { return v.mayBe(o.Args.Get("vpc_id")) })
}

// mayBe reports whether an id may be that of the VPC.
func (v *VPC) mayBe(id value.Value) bool {
	other := v.network.VPCOf(id)
	return other == v || other == nil && !id.Unset() && !id.Known()
}
