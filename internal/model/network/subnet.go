package network

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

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
	return s.Object.Module.Qualify(s.Object.Name())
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
