package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// DefaultSubnetsIn reports whether ids are looked up as all the subnets of a region's default VPC.
func DefaultSubnetsIn(ids value.Value, region string) bool {
	for slices.Contains([]string{"tolist", "toset", "sort"}, ids.Reason()) {
		ids = ids.Inputs()[0]
	}
	lookup, ref := eval.Referent(ids, func(o *eval.Object, _ string) bool {
		return o.Type == "data.aws_subnets" || o.Type == "data.aws_subnet_ids"
	})
	if lookup == nil || ref.Attr() != "ids" || !lookup.Args.Get("tags").Unset() {
		return false
	}
	filters, vpc := lookup.Args.Blocks("filter"), lookup.Args.Get("vpc_id")
	narrows := func(filter value.Value) bool {
		values := filter.Get("values").Elements()
		byZoneDefault := filter.Get("name").Is("default-for-az").Or(filter.Get("name").Is("defaultForAz")).And(filter.Get("values").Has("true"))
		return byZoneDefault != value.Yes && (filter.Get("name").Is("vpc-id") != value.Yes || len(values) != 1 || !isDefaultVPC(values[0]))
	}
	selected := isDefaultVPC(vpc) || vpc.Unset() && len(filters) > 0
	return Block(lookup).region().Is(region) == value.Yes && selected && !slices.ContainsFunc(filters, narrows)
}

func isDefaultVPC(id value.Value) bool {
	o := eval.ObjectOf(id, "aws_default_vpc", "data.aws_vpc")
	return o != nil && (o.Type == "aws_default_vpc" || o.Args.Get("default").Truth() == value.Yes)
}
