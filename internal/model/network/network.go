// Package network is the picture of a root's VPCs: their subnets, where each subnet's traffic goes, and their tags.
// It reads raw resources and the vpc module alike, and knows nothing of clusters.
package network

import (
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
	// providerTags holds the default tags of each provider block that has been asked for them.
	providerTags map[*eval.Object]Tags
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
	n := &Network{providerTags: map[*eval.Object]Tags{}, config: config, opaque: opaque, vpcs: map[*eval.Object]*VPC{}, subnets: map[place][]*Subnet{}}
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
