// Package network is the picture of a root's VPCs: their subnets, where each subnet's traffic goes, and their tags.
// It reads raw resources and the vpc module alike, and knows nothing of clusters.
package network

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Network is what one root builds.
type Network struct {
	// Subnets holds every subnet in sight, in whichever VPC.
	Subnets []*Subnet

	config *eval.Config
	// opaque holds the module calls whose work cannot be read.
	opaque  []*eval.Object
	vpcs    map[*eval.Object]*VPC
	subnets map[place][]*Subnet
	// tables and separateTags are read on first use.
	tables       map[place]*table
	separateTags *separateTags
}

// place is a resource, or one output of a module call.
type place struct {
	object *eval.Object
	output string
}

func placeOf(ref value.Ref) place {
	o, _ := ref.Target.(*eval.Object)
	if o.Type == "module" && len(ref.Path) > 0 {
		return place{o, ref.Path[0]}
	}
	return place{object: o}
}

// Read returns the network of a root, given its calls of the vpc module and the calls that nothing understands.
func Read(config *eval.Config, modules []Module, opaque []*eval.Object) *Network {
	n := &Network{config: config, opaque: opaque, vpcs: map[*eval.Object]*VPC{}, subnets: map[place][]*Subnet{}}
	for _, o := range config.Objects("aws_vpc", "aws_default_vpc") {
		n.vpcs[o] = n.vpcResource(o)
	}
	for _, module := range modules {
		n.addModule(module)
	}
	for _, o := range config.Objects("aws_subnet") {
		n.add(place{object: o}, n.subnetResource(o))
	}
	return n
}

func (n *Network) add(at place, s *Subnet) {
	s.network = n
	n.subnets[at] = append(n.subnets[at], s)
	n.Subnets = append(n.Subnets, s)
	if s.VPC != nil {
		s.VPC.Subnets = append(s.VPC.Subnets, s)
	}
}

// VPC is a VPC that the root creates or adopts.
type VPC struct {
	// Object is the resource or the module call.
	Object *eval.Object
	// DNSSupport and DNSHostnames are unknown where Terraform ignores changes to them.
	DNSSupport, DNSHostnames value.Value
	Subnets                  []*Subnet

	network *Network
	// module is nil for a resource.
	module *Module
	// shared, routed, linked and endpoints are worked out on first use.
	shared, routed, linked *bool
	endpoints              []value.Value
}

func (v *VPC) String() string { return v.Object.Address() }

// adopted reports whether AWS made the VPC, along with subnets and routes that the code does not show.
func (v *VPC) adopted() bool { return v.Object.Type == "aws_default_vpc" }

var (
	on  = value.NewBool(true)
	off = value.NewBool(false)
)

func (n *Network) vpcResource(o *eval.Object) *VPC {
	v := &VPC{Object: o, network: n}
	v.DNSSupport = managed(o, "enable_dns_support").Or(on)
	v.DNSHostnames = managed(o, "enable_dns_hostnames").Or(value.NewBool(v.adopted()))
	return v
}

// managed returns an argument, or an unknown where Terraform leaves it as it finds it.
func managed(o *eval.Object, argument string) value.Value {
	if o.Ignores(argument) {
		return value.Fresh("an ignored argument")
	}
	return o.Args.Get(argument)
}

// VPCOf returns the VPC in sight whose id v is, or nil.
func (n *Network) VPCOf(id value.Value) *VPC {
	for _, ref := range id.Refs() {
		if at := placeOf(ref); n.vpcs[at.object] != nil && (ref.Attr() == "id" || at.output == "vpc_id") {
			return n.vpcs[at.object]
		}
	}
	return nil
}

// Subnet is one subnet, or stands for all those of a block or a module's list whose number is unknown.
type Subnet struct {
	// Object is the resource or the module call.
	Object *eval.Object
	// VPC is nil when it is out of sight.
	VPC *VPC
	// Exists is Maybe for one that stands for several.
	Exists value.Truth
	// Declared is the block, or the module's list of address ranges.
	Declared value.Value
	// Zone is a zone's name or id, and null when AWS chooses.
	Zone value.Value
	// PublicIP is map_public_ip_on_launch.
	PublicIP value.Value
	// OwnTags is the map in which a tag is written for this subnet and those declared with it.
	OwnTags value.Value

	network *Network
	// tier is the module's list, such as "private", and index the place in it. The tier of a resource is empty.
	tier  string
	index int
	// tables are those that it may be associated with. Unless associated is set, the main table is another.
	tables     []*table
	associated bool
}

// String names the subnet together with those declared with it, such as module.vpc.private_subnets.
func (s *Subnet) String() string {
	if s.tier != "" {
		return s.Object.Address() + "." + s.tier + "_subnets"
	}
	return strings.TrimPrefix(s.Object.Module.Address()+"."+s.Object.Name(), ".")
}

func (n *Network) subnetResource(o *eval.Object) *Subnet {
	return &Subnet{
		Object: o, VPC: n.VPCOf(o.Args.Get("vpc_id")), Exists: o.Exists, Declared: o.Args,
		Zone:     o.Args.Get("availability_zone_id").Or(o.Args.Get("availability_zone")),
		PublicIP: managed(o, "map_public_ip_on_launch").Or(off),
		OwnTags:  o.Args.Get("tags"),
	}
}

// Using returns a subnet that a list of ids certainly holds and that passes the test, or nil. Where the list holds
// some of several subnets and it is unknown which, all of them must pass.
func (n *Network) Using(ids value.Value, test func(*Subnet) bool) *Subnet {
	if passing := n.AllUsing(ids, test); len(passing) > 0 {
		return passing[0]
	}
	return nil
}

// AllUsing is Using for every such subnet.
func (n *Network) AllUsing(ids value.Value, test func(*Subnet) bool) []*Subnet {
	var passing []*Subnet
	picks, _ := trace(ids, n.subnetsAt)
	for _, candidates := range picks {
		if !slices.ContainsFunc(candidates, func(s *Subnet) bool { return !test(s) }) {
			passing = append(passing, candidates...)
		}
	}
	return passing
}

// Exactly returns the subnets of a list of ids, if every one of them is known and in sight.
func (n *Network) Exactly(ids value.Value) ([]*Subnet, bool) {
	picks, complete := trace(ids, n.subnetsAt)
	subnets := slices.Concat(picks...)
	uncertain := slices.ContainsFunc(subnets, func(s *Subnet) bool { return s.Exists != value.Yes })
	return subnets, complete && len(subnets) == len(picks) && !uncertain
}

func (n *Network) subnetsAt(ref value.Ref) []*Subnet {
	all := n.subnets[placeOf(ref)]
	if len(ref.Path) == 2 {
		if i := slices.IndexFunc(all, func(s *Subnet) bool { return value.Step(s.index) == ref.Path[1] }); i >= 0 {
			return all[i : i+1]
		}
	}
	return all
}
