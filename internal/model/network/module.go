package network

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Module is a call of the vpc module that is not switched off.
type Module struct {
	*eval.Object
	// Input returns an input with its release's default filled in.
	Input func(names ...string) value.Value
}

// The module's lists of subnets.
const (
	publicTier  = "public"
	privateTier = "private"
	intraTier   = "intra"
)

var tiers = []string{publicTier, privateTier, intraTier, "database", "elasticache", "redshift", "outpost"}

func (n *Network) addModule(m Module) {
	v := &VPC{
		Object: m.Object, network: n, module: &m,
		DNSSupport: m.Input("enable_dns_support").Or(on), DNSHostnames: m.Input("enable_dns_hostnames").Or(off),
	}
	n.vpcs[m.Object] = v
	for _, tier := range tiers {
		if m.Args.Get(tier+"_subnets").Unset() && m.Args.Get(tier+"_subnet_ipv6_prefixes").Unset() {
			continue
		}
		count, counted := m.Attr(tier + "_subnets").Len()
		if !counted {
			n.add(place{m.Object, tier + "_subnets"}, v.moduleSubnet(tier, -1))
			continue
		}
		for i := range count {
			n.add(place{m.Object, tier + "_subnets"}, v.moduleSubnet(tier, i))
		}
	}
}

// moduleSubnet returns one subnet of a list, or with a negative index one that stands for them all.
func (v *VPC) moduleSubnet(tier string, index int) *Subnet {
	m := v.module
	s := &Subnet{
		Object: m.Object, VPC: v, Exists: m.Exists.And(value.Maybe), Declared: m.Args.Get(tier + "_subnets"),
		Zone: value.Fresh("a zone"), PublicIP: off, OwnTags: m.Args.Get(tier + "_subnet_tags"), tier: tier, index: index,
	}
	if tier == publicTier {
		s.PublicIP = m.Input("map_public_ip_on_launch").Or(off)
	}
	if index >= 0 {
		s.Exists = m.Exists
		if zones, _ := m.Args.Get("azs").Len(); zones > 0 {
			s.Zone = m.Args.Get("azs").Index(value.NewInt(index % zones))
		}
	}
	return s
}

// moduleTags returns the maps that the module merges into a subnet's tags.
func (s *Subnet) moduleTags() Tags {
	m := s.VPC.module
	dash := value.NewString("-")
	name := value.Concat(m.Input("name"), dash, m.Input(s.tier+"_subnet_suffix"), dash, s.Zone)
	if names := m.Args.Get(s.tier + "_subnet_names"); s.index < 0 && names.IsEmpty() != value.Yes {
		name = value.Fresh("one of the names")
	} else if given := names.Index(value.NewInt(s.index)); given.Kind() != value.Error {
		name = given
	}
	tags := Tags{Tag(value.NewString("Name"), name), m.Args.Get("tags"), s.OwnTags}
	if inZone := m.Args.Get(s.tier + "_subnet_tags_per_az"); inZone.IsEmpty() != value.Yes {
		if own := inZone.Index(s.Zone); own.Kind() != value.Error {
			tags = append(tags, own)
		}
	}
	return tags
}

// moduleTable returns the route tables of one list as one, since the module gives them the same routes.
func (v *VPC) moduleTable(tier string) *table {
	m := v.module
	t := &table{name: "the " + tier + " route tables of " + v.String(), at: m.Args.Get(tier + "_subnets"), several: true}
	switch tier {
	case publicTier:
		t.at = m.Input("create_igw").Or(on)
		t.routes = []route{{t.at.Truth(), anywhere, Exit{Kind: Internet}}}
	case privateTier:
		t.at = m.Input("enable_nat_gateway")
		nat := &NAT{module: m}
		if m.Input("reuse_nat_ips").Truth() == value.No {
			nat.Allocator = m.Object
		}
		routed := t.at.Truth().And(m.Input("create_private_nat_gateway_route").Or(on).Truth())
		ipv6 := m.Input("enable_ipv6").Truth().And(m.Input("create_egress_only_igw").Or(on).Truth())
		t.routes = []route{
			{routed, m.Input("nat_gateway_destination_cidr_block").Or(anywhere), Exit{Kind: ThroughNAT, NAT: nat}},
			{ipv6, anywhereIPv6, Exit{Kind: Elsewhere}},
		}
	case intraTier:
	default:
		// These lists share the private tables or have their own, which matters only if one of them may be public.
		direct := m.Input("create_database_internet_gateway_route").Truth().Or(m.Input("enable_public_redshift").Truth())
		t.routes = []route{{direct.And(value.Maybe), anywhere, Exit{Kind: Internet}}, {value.Yes, anywhere, Exit{Kind: Elsewhere}}}
	}
	return t
}

func (v *VPC) tier(name string) []*Subnet {
	return v.network.subnets[place{v.Object, name + "_subnets"}]
}

// LacksNAT reports whether the root has a call of the vpc module at an address, and that makes no NAT gateway.
func (n *Network) LacksNAT(address string) bool {
	for o, v := range n.vpcs {
		if v.module != nil && o.Address() == address {
			return v.module.Input("enable_nat_gateway").Truth() == value.No
		}
	}
	return false
}

// PrivateSubnets returns the module's list of private subnets, if the VPC has one.
func (v *VPC) PrivateSubnets() (ids value.Value, ok bool) {
	if v == nil || len(v.tier(privateTier)) == 0 {
		return value.Value{}, false
	}
	return v.Object.Attr("private_subnets"), true
}

// ManagesDefaultGroup returns the tags of the default security group, where the module manages it.
func (v *VPC) ManagesDefaultGroup() (Tags, bool) {
	m := v.module
	if m == nil || m.Input("manage_default_security_group").Truth() == value.No {
		return nil, false
	}
	name := m.Input("default_security_group_name").Or(value.Concat(m.Input("name"), value.NewString("-default")))
	own := Tags{Tag(value.NewString("Name"), name), m.Args.Get("tags"), m.Args.Get("default_security_group_tags")}
	return slices.Concat(v.network.defaultTags(m.Object), own), true
}

// PrivateSubnetTags returns the map of tags of the module's private subnets. Without such subnets it cannot be set.
func (v *VPC) PrivateSubnetTags() value.Value {
	if private := v.tier(privateTier); len(private) > 0 {
		return private[0].OwnTags
	}
	return value.Value{}
}
