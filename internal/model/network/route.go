package network

import (
	"net/netip"
	"slices"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// ExitKind is where traffic for the internet goes.
type ExitKind uint8

// The kinds of exit.
const (
	UnknownExit ExitKind = iota
	// NoExit is a route table with no default route.
	NoExit
	// Internet is an internet gateway.
	Internet
	// ThroughNAT is a public NAT gateway in sight.
	ThroughNAT
	// Elsewhere is any other target, such as a transit gateway or an instance.
	Elsewhere
)

// Exit is a subnet's way out of its VPC.
type Exit struct {
	Kind ExitKind
	// Table names the route table for a message, and At is the block or input that decides its default route.
	Table string
	At    value.Value
	// NAT is set for ThroughNAT.
	NAT *NAT
}

// NAT is a public NAT gateway, or all those of one call of the vpc module.
type NAT struct {
	// Allocator is the resource or call that allocates its address. It is nil for an address from elsewhere.
	Allocator *eval.Object

	resource *eval.Object
	module   *Module
}

// Stranded returns the subnet that the NAT gateway sits in if that is certainly not public, and else nil.
func (n *Network) Stranded(nat *NAT) *Subnet {
	return n.Using(nat.SubnetID(), func(s *Subnet) bool { return s.Public() == value.No })
}

// SubnetID returns the subnet that it sits in, or the list from which the module takes it.
func (nat *NAT) SubnetID() value.Value {
	if nat.module != nil {
		return nat.module.Attr("public_subnets").At(nat.module.Args.Get("public_subnets").Site())
	}
	return nat.resource.Args.Get("subnet_id")
}

// Exit returns where the subnet's route table sends traffic for the internet.
func (s *Subnet) Exit() Exit {
	s.network.readTables()
	tables := s.tables
	if !s.associated {
		tables = append(slices.Clip(tables), s.network.mainTable(s.VPC))
	}
	exit := tables[0].exit()
	differs := func(t *table) bool { other := t.exit(); return other.Kind != exit.Kind || !other.NAT.same(exit.NAT) }
	// Whatever shares the VPC can add the route or the association that is missing here.
	lacking := exit.Kind == NoExit || !s.associated
	if slices.ContainsFunc(tables[1:], differs) || lacking && (s.VPC == nil || s.VPC.routedElsewhere()) {
		return Exit{}
	}
	return exit
}

func (nat *NAT) same(other *NAT) bool {
	return nat == other || nat != nil && other != nil && *nat == *other
}

// Public says whether the subnet's route table leads to an internet gateway.
func (s *Subnet) Public() value.Truth {
	kind := s.Exit().Kind
	if kind == UnknownExit {
		return value.Maybe
	}
	return value.TruthOf(kind == Internet)
}

type table struct {
	name   string
	at     value.Value
	routes []route
	// several is true where it stands for more than one table, so that a route added to one may miss the others.
	several bool
}

type route struct {
	exists      value.Truth
	destination value.Value
	target      Exit
}

var (
	anywhere     = value.NewString("0.0.0.0/0")
	anywhereIPv6 = value.NewString("::/0")
	unknownRoute = route{value.Maybe, anywhere, Exit{}}
)

// exit follows the default route. A table that has none has no exit only if no other route may stand in for it.
func (t *table) exit() Exit {
	exit, others := Exit{Kind: NoExit}, false
	for _, r := range t.routes {
		switch {
		case r.exists == value.No || r.target.Kind != Internet && Narrow(r.destination):
		case r.exists == value.Yes && r.destination.Is("0.0.0.0/0") == value.Yes:
			exit = r.target
		case r.target.Kind == Internet && !slices.ContainsFunc(t.routes, route.certainlyPublic):
			return Exit{}
		default:
			others = true
		}
	}
	if exit.Kind == NoExit && others {
		return Exit{}
	}
	exit.Table, exit.At = t.name, t.at
	return exit
}

func (r route) certainlyPublic() bool {
	return r.exists == value.Yes && r.target.Kind == Internet && r.destination.Is("0.0.0.0/0") == value.Yes
}

// Narrow reports whether an address range is known, and too small to be a piece of "the whole internet".
func Narrow(cidr value.Value) bool {
	text, _ := cidr.Text()
	prefix, err := netip.ParsePrefix(text)
	return err == nil && prefix.Bits() >= 8
}

// readRoute reads an aws_route or a route block.
func (n *Network) readRoute(args value.Value, exists value.Truth) route {
	r := route{exists: exists, destination: value.Fresh("a prefix list"), target: Exit{Kind: Elsewhere}}
	for _, name := range []string{"destination_ipv6_cidr_block", "ipv6_cidr_block", "destination_cidr_block", "cidr_block"} {
		if given := args.Get(name); given.IsEmpty() != value.Yes {
			r.destination = given
		}
	}
	// The provider takes the id of a NAT gateway as gateway_id too.
	for _, name := range []string{"gateway_id", "nat_gateway_id"} {
		if id := args.Get(name); id.IsEmpty() != value.Yes {
			r.target = n.gateway(id, name == "nat_gateway_id")
		}
	}
	return r
}

func (n *Network) gateway(id value.Value, isNAT bool) Exit {
	gateways, sure, _ := aim(id, func(ref value.Ref) []Exit {
		switch at := placeOf(ref); {
		case at.object.Type == "aws_internet_gateway" || at.object.Type == "data.aws_internet_gateway" || at.output == "igw_id":
			return []Exit{{Kind: Internet}}
		case at.object.Type == "aws_nat_gateway":
			return []Exit{natResource(at.object)}
		}
		return nil
	})
	switch {
	case sure:
		return gateways[0]
	case id.HasPrefix("igw-") == value.Yes:
		return Exit{Kind: Internet}
	case isNAT || id.Known():
		return Exit{Kind: Elsewhere}
	}
	return Exit{}
}

func natResource(o *eval.Object) Exit {
	if o.Args.Get("connectivity_type").Is("private") != value.No {
		return Exit{Kind: Elsewhere}
	}
	nat := &NAT{resource: o}
	addresses, sure, _ := aim(o.Args.Get("allocation_id"), func(ref value.Ref) []*eval.Object {
		if eip := placeOf(ref).object; eip.Type == "aws_eip" && eip.Args.Get("address").Or(eip.Args.Get("public_ipv4_pool"), eip.Args.Get("ipam_pool_id")).Unset() {
			return []*eval.Object{eip}
		}
		return nil
	})
	if sure {
		nat.Allocator = addresses[0]
	}
	return Exit{Kind: ThroughNAT, NAT: nat}
}
